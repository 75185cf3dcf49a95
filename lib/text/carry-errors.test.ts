import { expect, it } from "vitest";
import { carryErrors } from "./carry-errors.ts";

const APPLE = ["She ate an apple.", "She ate a apple."];
const MISSING = ["She is the best doctor in town.", "She is best doctor in town."];
const TWO = ["He waited for an hour at the station.", "He waited to an hour at the stations."];

/** Selects `selected` (or puts the caret before `before`), and types key by key. Gives the noisy sentence. */
function type([clean, noisy], { selected = "", before = selected, keys }) {
  const start = clean.indexOf(before);
  const [head, tail] = [clean.slice(0, start), clean.slice(start + selected.length)];
  for (let typed = 1; typed <= keys.length; typed++) {
    const edited = head + keys.slice(0, typed) + tail;
    [clean, noisy] = [edited, carryErrors(clean, noisy, edited)];
  }
  return noisy;
}

it.each([
  [APPLE, { before: "She", keys: "Then " }, "Then She ate a apple."],
  [APPLE, { before: "an ", keys: "half " }, "She ate half a apple."],
  [APPLE, { before: " apple", keys: " old" }, "She ate a old apple."],
  [MISSING, { before: " in", keys: " by far" }, "She is best doctor by far in town."],
  [TWO, { selected: "hour", keys: "age" }, "He waited to an age at the stations."],
])("keeps the errors of %j through %j", (pair, typing, expected) => {
  expect(type(pair, typing)).toBe(expected);
});

it.each([APPLE, MISSING, TWO])("follows a new sentence typed or pasted over %j", (clean, noisy) => {
  expect(type([clean, noisy], { selected: clean, keys: "I saw an owl in a tree." })).toBe("I saw an owl in a tree.");
  expect(carryErrors(clean, noisy, "We miss the nation.")).toBe("We miss the nation.");
  expect(carryErrors(clean, noisy, "")).toBe("");
});

it("leaves the noisy sentence when only the compared word is retyped", () => {
  expect(type(APPLE, { selected: "an", keys: "the" })).toBe(APPLE[1]);
});
