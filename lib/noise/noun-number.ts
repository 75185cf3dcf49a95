import { numberAfterChange, otherNumber } from "../text/inflection.ts";
import { CONTROL_NOUNS } from "./english-controls.ts";
import type { ErrorRule } from "./error-rule.ts";

const FALSE_SINGULAR = 1;
const FALSE_PLURAL = 2;

const SINGULARS = [...CONTROL_NOUNS];
const PLURALS = SINGULARS.flatMap((noun) => otherNumber(noun)?.text ?? []);

export const nounNumber: ErrorRule = {
  hint: "No common noun with both a singular and a plural in this sentence.",

  replacements(word, tag) {
    const form = tag === "NOUN" ? otherNumber(word) : null;
    return form ? [{ text: form.text, weight: 1 }] : [];
  },

  covers: (clean, noisy, tag = "NOUN") => tag === "NOUN" && numberAfterChange(clean, noisy) !== null,

  label: (clean, noisy) => (numberAfterChange(clean, noisy) === "plural" ? FALSE_PLURAL : FALSE_SINGULAR),

  controls({ words, tags }, word) {
    const other = tags[word] === "NOUN" ? otherNumber(words[word].text) : null;
    if (!other) return [];
    // "A" or "an" can stand before a plural too ("an arts centre"), and a quotation mark can come between.
    const before = words.findLast((_, index) => index < word && tags[index] !== "PUNCT")?.text.toLowerCase();
    const nouns = other.number === "plural" ? SINGULARS : PLURALS;
    if (before !== "a" && before !== "an") return nouns;
    return nouns.filter((noun) => /^[aeiou]/.test(noun) === (before === "an"));
  },
};
