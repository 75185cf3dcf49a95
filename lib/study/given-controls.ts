import { UserError } from "../base/errors.ts";
import type { Difference } from "../text/align.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import { splitWords, textsOf } from "../text/words.ts";

/**
 * A table's control words, by the clean word that each stands in for. Its cell holds one word, for a pair that replaces
 * one, or else the clean sentence with the control words in place. Throws a UserError if it is neither.
 */
export function givenControls(
  cell: string | undefined,
  clean: Sentence,
  differences: readonly Difference[],
): Map<number, string> {
  const places = differences.filter(({ kind }) => kind === "replaced").map((difference) => difference.clean);
  const words = textsOf(splitWords(cell ?? "", clean.language));
  if (words.length === 0 || places.length === 0) return new Map();
  const controls: [number, string][] =
    words.length === 1 && places.length === 1
      ? [[places[0], words[0]]]
      : words.length === clean.words.length
        ? [...words.entries()]
        : [];
  const changed = controls.filter(([word, text]) => text !== clean.words[word].text);
  const isTheError = ([word, text]: [number, string]): boolean =>
    differences.some((difference) => difference.clean === word && plain(difference.noisyText) === plain(text));
  if (changed.some(isTheError)) throw new UserError("Its control is the error itself.");
  if (changed.length > 0 && changed.every(([word]) => places.includes(word))) return new Map(changed);
  throw new UserError("Its control is neither another word for the one error, nor the clean sentence with such words.");
}
