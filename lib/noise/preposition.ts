import { PREPOSITIONS } from "../text/english-words.ts";
import { confusedWith, PREPOSITION_CONFUSIONS } from "./english-confusions.ts";
import { CONTENTFUL_PREPOSITIONS } from "./english-controls.ts";
import type { ErrorRule } from "./error-rule.ts";

export const preposition: ErrorRule = {
  hint: "No preposition that learners confuse, such as in, on, of or to, in this sentence.",

  replacements: (word) => confusedWith(PREPOSITION_CONFUSIONS, word),

  covers: (clean, noisy) => PREPOSITIONS.has(clean.toLowerCase()) && PREPOSITIONS.has(noisy.toLowerCase()),

  controls({ tags }, word) {
    // Nothing else fits the place of an infinitive's "to", or of the particle in "gave up."
    const hasObject = word + 1 < tags.length && !["PUNCT", "ADP", "CCONJ"].includes(tags[word + 1]);
    return tags[word] === "ADP" && hasObject ? CONTENTFUL_PREPOSITIONS : [];
  },
};
