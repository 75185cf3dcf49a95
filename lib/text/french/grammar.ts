import type { Grammar, Replacement } from "../grammar.ts";
import { isElided } from "../spelling.ts";
import { articleControls, nounControls, prepositionControls } from "./controls.ts";
import { FUNCTION_WORDS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

/** Uniform among the other members, in their full forms. */
function othersOf(members: ReadonlySet<string>, word: string): Replacement[] {
  if (!members.has(word)) return [];
  return [...members].filter((text) => text !== word && !isElided(text)).map((text) => ({ text, weight: 1 }));
}

/** Whether the two are one word, elided and in full. The next word allows only one of them. */
function differInElision(first: string, second: string): boolean {
  const elided = (word: string): string => word.replace(/[ae]$/, "'");
  return elided(first) === second || elided(second) === first;
}

export const french: Grammar = {
  articles: {
    lacking: "le, la, l', les, un, une or des",
    confusedWith: (word) => othersOf(ARTICLES, word),
    // A wrong gender or number can be grammatical: "la ministre", "les prix".
    isSurelyWrong: differInElision,
    controls: articleControls,
  },
  prepositions: {
    lacking: "preposition such as à, de, en or pour",
    // "De" for "d'" is the same preposition.
    confusedWith: (word) => othersOf(PREPOSITIONS, word).filter(({ text }) => !differInElision(word, text)),
    isSurelyWrong: differInElision,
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
