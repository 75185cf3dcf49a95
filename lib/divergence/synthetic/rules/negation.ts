import { type Random, shuffled } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import { inCaseOf, textsOf } from "../../../text/words.ts";
import type { Edits } from "../edit.ts";

const REGULAR = "is are was were has have had do does did would could should must".split(" ");

/** Each auxiliary with its negation in one word. */
const NEGATED = new Map([
  ...REGULAR.map((word) => [word, `${word}n't`] as const),
  ["will", "won't"],
  ["can", "cannot"],
]);

/** What a negative word becomes when the sentence is made to affirm. */
const AFFIRMED = new Map<string, string[]>([
  ...[...NEGATED].map(([positive, negative]): [string, string[]] => [negative, [positive]]),
  ["can't", ["can"]],
  ["not", []],
  ["never", []],
  ["no", ["some"]],
  ["nothing", ["something"]],
  ["nobody", ["somebody"]],
  ["without", ["with"]],
]);

/** Without its negation, a sentence with one of these next to it is no English: "not only", "no longer", "or not". */
const BOUND_BEFORE = /^(or|if|why)$/;
const BOUND_AFTER = /^(only|longer|more|less|matter|yet|at|any\w*|\W+)$/;

/** A sentence that denies loses a negation, and any other gains one. */
export function* negationEdits(sentence: Sentence, random: Random): Edits {
  const texts = textsOf(sentence.words);
  const words = texts.map(plain);
  const denies = words.some((word) => AFFIRMED.has(word));
  for (const start of shuffled([...words.keys()], random)) {
    const [word, span] = [words[start], { start, end: start + 1 }];
    const [affirmed, negated] = [AFFIRMED.get(word), NEGATED.get(word)];
    if (affirmed && !BOUND_BEFORE.test(words[start - 1] ?? "") && !BOUND_AFTER.test(words[start + 1] ?? ".")) {
      yield { ...span, words: affirmed.map((other) => inCaseOf(texts[start], other)) };
    } else if (!denies && negated && sentence.tags[start] === "AUX" && !words.includes("?")) {
      yield { ...span, words: word === "can" || random() < 0.25 ? [negated] : [texts[start], "not"] };
    }
  }
}
