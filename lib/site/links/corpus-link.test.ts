import { expect, it } from "vitest";
import { NO_SELECTION, readCorpusLink, writeCorpusLink } from "./corpus-link.ts";

it("keeps a selection beside the view", () => {
  const link =
    "#v=2&error=prep&distance=textbook&search=a+%26+b&replacement=on+%E2%86%92+of&certainty=sure&subwords=2&head=3.5" +
    "&attends=2:NOUN&last=0.2:0.65&control=0:1&damage=0.015:7&all=1&sort=-damage&explore=1";
  const { view, selection, problems } = readCorpusLink(link);
  expect(problems).toEqual([]);
  expect(selection).toEqual({
    ...{ search: "a & b", replacement: "on → of", certainty: "sure", subwords: 2, head: { layer: 3, head: 5 } },
    ...{ attention: { layer: 2, column: "NOUN" }, last: [0.2, 0.65], control: [0, 1], damage: [0.015, 7] },
    ...{ allTypes: true, sort: { by: "damage", descending: true }, explore: true },
  });
  expect(writeCorpusLink(view, selection)).toBe(link);
});

it.each(["last=0.9:0.1", "damage=1", "attends=0:NOUN", "attends=1:nouns", "subwords=-1", "sort=size"])(
  "says that %s cannot be read, and filters nothing by it",
  (key) => {
    const { selection, problems } = readCorpusLink(`#v=2&${key}`);
    expect([selection, problems]).toEqual([NO_SELECTION, [expect.stringContaining(`“${key}” cannot be read`)]]);
  },
);
