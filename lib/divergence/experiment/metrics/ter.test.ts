import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { terAlignment } from "./ter.ts";

const align = (hypothesis, reference) => {
  const { edits, correct } = terAlignment([...hypothesis], [...reference]);
  return [edits, correct.map(Number).join("")];
};

it("gives sacreBLEU's edits and alignment", () => {
  const { cases } = JSON.parse(readFileSync("fixtures/metrics/ter.json", "utf8"));
  expect(cases.map(([hypothesis, reference]) => [hypothesis, reference, ...align(hypothesis, reference)])).toEqual(
    cases,
  );
});

it("counts a shifted run as correct, and the token after a missing one as wrong", () => {
  expect(align("deabc", "abcde")).toEqual([1, "11111"]);
  expect(align("abde", "abcde")).toEqual([1, "1101"]);
  expect(align("ab", "")).toEqual([2, "00"]);
});

it("never needs more edits than the longer side has tokens, nor finds more correct than are shared", () => {
  const tokens = fc.array(fc.constantFrom(..."abcd"), { maxLength: 20 });
  const property = fc.property(tokens, tokens, (hypothesis, reference) => {
    const { edits, correct } = terAlignment(hypothesis, reference);
    expect(edits).toBeLessThanOrEqual(Math.max(hypothesis.length, reference.length));
    expect(edits === 0).toBe(hypothesis.join() === reference.join());
    for (const token of "abcd") {
      const found = hypothesis.filter((one, place) => one === token && correct[place]);
      expect(found.length).toBeLessThanOrEqual(reference.filter((one) => one === token).length);
    }
  });
  fc.assert(property, { seed: 1 });
});
