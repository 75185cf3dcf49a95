import fc from "fast-check";
import { expect, it } from "vitest";
import stored from "../../../fixtures/stored/links-v1.json";
import second from "../../../fixtures/stored/links-v2.json";
import { canonicalMask } from "../../model/mask.ts";
import { readCorpusLink, writeCorpusLink } from "./corpus-link.ts";
import { readSentenceLink, writeSentenceLink } from "./sentence-link.ts";

const text = fc.string({ unit: "binary" });
const head = fc.record({ layer: fc.integer({ min: 1, max: 24 }), head: fc.integer({ min: 1, max: 16 }) });

it("reads back any view that it wrote, after a browser has parsed the address", () => {
  const view = fc.record({
    clean: text,
    noisy: text,
    mask: fc
      .array(fc.oneof(head, fc.record({ layer: fc.nat(24), head: fc.constantFrom("*", "ff") })))
      .map(canonicalMask),
    ablation: fc.constantFrom("zero", "mean"),
    patch: fc.oneof(head, fc.record({ state: fc.nat(24), word: fc.nat(255) })),
    maskBoth: fc.boolean(),
    head,
  });
  fc.assert(
    fc.property(view, (written) => {
      const { hash } = new URL(writeSentenceLink(written), "https://example.org/");
      expect(readSentenceLink(hash)).toMatchObject({ view: written, problems: [] });
    }),
    { seed: 1 },
  );
});

it("reads any fragment to a view that it can write and read with no complaint", () => {
  const part = fc.oneof(
    text,
    fc.constantFrom(
      "&",
      "=",
      "%",
      "mask=",
      "head=",
      "tags=",
      "patch=",
      "3:2",
      ".*",
      "3:VERB",
      "v=",
      "error=",
      "3.5",
      "__proto__",
    ),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const { view } = readSentenceLink(parts.join(""));
      expect(readSentenceLink(writeSentenceLink(view))).toEqual({ view, problems: [] });
    }),
    { seed: 1 },
  );
});

const keysOf = (link) => Object.fromEntries(new URLSearchParams(link.slice(1)));

it.each([
  ["sentence", readSentenceLink, writeSentenceLink],
  ["corpus", readCorpusLink, writeCorpusLink],
])("reads the stored %s links whole, and that of format 1 as published", (page, read, write) => {
  expect(keysOf(write(read(stored[page]).view))).toEqual({ ...keysOf(stored[page]), v: "2", published: "1" });
  expect(read(second[page])).toMatchObject({ view: { published: false }, problems: [] });
  expect(write(read(second[page]).view)).toBe(second[page]);
});

it("reads the stored link with a patch, whole layers and mean ablation", () => {
  const { view, problems } = readSentenceLink(second.traced);
  expect([view.patch, view.ablation, view.grid, problems]).toEqual([{ state: 3, word: 2 }, "mean", "parts", []]);
  expect(writeSentenceLink(view)).toBe(second.traced);
});

it("knows a link of the page's that is cut anywhere before its revision", () => {
  for (let length = "#v=1&last".length; length < stored.sentence.lastIndexOf("&rev"); length++) {
    expect(readSentenceLink(stored.sentence.slice(0, length)).problems[0]).toContain("damaged");
  }
});

it("keeps what it can of a damaged link, and says what it could not", () => {
  const { view, problems } = readSentenceLink("#v=1&clean=caf%C3&mask=3.5,4&nois");
  expect(view).toMatchObject({ clean: "caf\uFFFD", mask: [{ layer: 3, head: 5 }] });
  expect(problems[0]).toMatch(/damaged.*garbled.*mask=3.5,4.*nois/);
});
