import type { Grammar, Replacement } from "../grammar.ts";
import { ARTICLE_CONFUSIONS, confusedWith, PREPOSITION_CONFUSIONS } from "./confusions.ts";
import { articleControls, nounControls, prepositionControls } from "./controls.ts";
import { FUNCTION_WORDS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES } from "./words.ts";

function otherArticles(word: string): Replacement[] {
  const counted = confusedWith(ARTICLE_CONFUSIONS, word);
  if (counted.length === 0) return [];
  // No learner wrote "an" for "a", but it is the plainest error to try.
  return [...ARTICLES]
    .filter((text) => text !== word)
    .map((text) => counted.find((replacement) => replacement.text === text) ?? { text, weight: 0 });
}

/** Only where spelling leaves no doubt: both are said before "historic" and "herb", and "a" before "euro" and "one". */
const NEEDS_AN = /^(a|e(?![uw])|i|o(?!n[ce]|ne)|u[mprg][^aeiou]|un[^ia]|hour|hon[eo]|heir)/;
const NEEDS_A = /^[b-df-gj-np-tv-z][a-z]/;

export const english: Grammar = {
  articles: {
    lacking: "a, an or the",
    confusedWith: otherArticles,
    isSurelyWrong: (clean, noisy, next) =>
      clean !== "the" && noisy !== "the" && (next === undefined || (noisy === "a" ? NEEDS_AN : NEEDS_A).test(next)),
    controls: articleControls,
  },
  prepositions: {
    lacking: "preposition that learners confuse, such as in, on, of or to,",
    confusedWith: (word) => confusedWith(PREPOSITION_CONFUSIONS, word),
    controls: prepositionControls,
  },
  otherNumber,
  functionWords: FUNCTION_WORDS,
  nounControls,
  loadParadigms: async () => ({
    verb: (await import("./verbs.ts")).verbForms,
    adjective: (await import("./adjectives.ts")).adjectiveForms,
  }),
};
