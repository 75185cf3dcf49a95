import type { Grammar, NounNumber } from "../../text/grammar.ts";
import { plain } from "../../text/spelling.ts";
import type { ErrorRule } from "../error-rule.ts";

const FALSE_SINGULAR = 1;
const FALSE_PLURAL = 2;

export function nounNumberRule({ otherNumber, functionWords, nounControls }: Grammar): ErrorRule {
  /** The number of `changed`, if it is `noun` in the other number. A mass noun's false plural ("advices") counts. */
  function numberAfterChange(noun: string, changed: string): NounNumber | null {
    const forward = otherNumber(noun);
    if (forward?.text === plain(changed)) return forward.number;
    const backward = otherNumber(changed);
    if (backward?.text !== plain(noun) || functionWords.has(backward.text)) return null;
    return backward.number === "singular" ? "plural" : "singular";
  }

  return {
    hint: "No common noun with both a singular and a plural in this sentence.",

    replacements(word, tag) {
      const form = tag === "NOUN" ? otherNumber(word) : null;
      return form ? [{ text: form.text, weight: 1 }] : [];
    },

    covers: (clean, noisy, tag = "NOUN") => tag === "NOUN" && numberAfterChange(clean, noisy) !== null,

    label: (clean, noisy) => (numberAfterChange(clean, noisy) === "plural" ? FALSE_PLURAL : FALSE_SINGULAR),

    controls: nounControls,
  };
}
