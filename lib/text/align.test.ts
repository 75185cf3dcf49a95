import fc from "fast-check";
import { expect, it } from "vitest";
import { alignWords } from "./align.ts";

const sentence = fc.array(fc.constantFrom("to", "of", "the", "cat", "cats"), { minLength: 1, maxLength: 7 });

function commonLength(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (a[0] === b[0]) return 1 + commonLength(a.slice(1), b.slice(1));
  return Math.max(commonLength(a.slice(1), b), commonLength(a, b.slice(1)));
}

it.each([
  ["to to", "of to", ["replaced 0 0 to>of"]],
  ["The cat", "the cat", ["replaced 0 0 The>the"]],
  ["I saw the old cat", "I saw cat", ["missing 4 2 the old>"]],
  ["we discuss it", "we discuss about it", ["extra 2 3 >about"]],
  ["go home now", "go home", ["missing 1 1 now>"]],
  ["two red apples .", "two apple .", ["missing 3 2 red>", "replaced 2 1 apples>apple"]],
  ["just the cat", "a cat", ["missing 2 1 just>", "replaced 1 0 the>a"]],
  ["red apples", "apple", ["missing 1 0 red>", "replaced 1 0 apples>apple"]],
  ["the same", "the same", []],
  ["she always drinks tea", "she drinks always tea", ["moved 1 2 always>always"]],
  [
    "she drinks hot tea every day .",
    "she every day drinks hot green tea .",
    ["moved 5 2 every day>every day", "extra 3 6 >green"],
  ],
  ["She often drinks tea", "Often she drinks tea", ["moved 0 1 She>she"]],
  ["he eats it slowly", "he slowly eat it", ["moved 3 1 slowly>slowly", "replaced 1 2 eats>eat"]],
  ["she always buys it", "she buy always it", ["replaced 2 1 buys>buy", "moved 1 2 always>always"]],
  ["cats chase dogs", "dogs chase cats", ["replaced 0 0 cats>dogs", "replaced 2 2 dogs>cats"]],
  ["saw the man who had no luck", "saw man who had no the luck", ["missing 2 1 the>", "extra 6 6 >the"]],
  ["yes , we can go", "yes we can , go", ["missing 2 1 ,>", "extra 4 4 >,"]],
])("aligns %s with %s", (clean, noisy, expected) => {
  const { differences } = alignWords(clean.split(" "), noisy.split(" "));
  expect(differences.map((d) => `${d.kind} ${d.clean} ${d.noisy} ${d.cleanText}>${d.noisyText}`)).toEqual(expected);
});

it("says by their tags which of two swapped neighbours has moved", () => {
  const moved = (tags) => alignWords(["eats", "fast"], ["fast", "eats"], { tags }).differences.map((d) => d.cleanText);
  expect([moved(["VERB", "ADV"]), moved(["ADV", "VERB"])]).toEqual([["fast"], ["eats"]]);
});

it("has nothing to compare with an empty sentence", () => {
  expect(alignWords([], ["a"])).toEqual({ cleanOf: [null], differences: [] });
});

it("finds a one-word substitution in its place", () => {
  const property = fc.property(sentence, sentence, fc.nat(), (clean, [word], draw) => {
    const index = draw % clean.length;
    fc.pre(clean[index] !== word);
    const { differences } = alignWords(clean, clean.with(index, word));
    expect(differences).toMatchObject([{ kind: "replaced", clean: index, noisy: index }]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("matches a longest common subsequence, accounts for each word once, and compares only aligned words", () => {
  const property = fc.property(sentence, sentence, (clean, noisy) => {
    const { cleanOf, differences } = alignWords(clean, noisy);
    const matched = cleanOf.filter((c, n) => c !== null && clean[c] === noisy[n]).length;
    // A word that passes a respelt neighbour has moved, though the subsequence has it too.
    if (differences.some(({ kind }) => kind === "moved"))
      expect(matched).toBeGreaterThanOrEqual(commonLength(clean, noisy));
    else expect(matched).toBe(commonLength(clean, noisy));
    const lost = differences.flatMap(({ kind, span }) =>
      kind === "missing" ? [...clean.keys()].slice(span.cleanWord, span.cleanEnd) : [],
    );
    expect([...cleanOf.filter((c) => c !== null), ...lost].sort()).toEqual([...clean.keys()]);
    for (const difference of differences) expect(cleanOf[difference.noisy]).toBe(difference.clean);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
