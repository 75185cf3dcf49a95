import type { Grammar, Replacement } from "../grammar.ts";
import { isElided } from "../spelling.ts";
import { additions } from "./additions.ts";
import { agreement } from "./agreement.ts";
import { differInElision } from "./context.ts";
import { articleControls, nounControls, prepositionControls } from "./controls.ts";
import { spelling } from "./misspellings.ts";
import { FUNCTION_WORDS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { omissions } from "./omissions.ts";
import { order } from "./order.ts";
import { otherControls } from "./other-controls.ts";
import { isSureArticle, isSureNumber } from "./sure-determiners.ts";
import { isSurePreposition } from "./sure-prepositions.ts";
import { verbForm } from "./verb-form.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

/** Uniform among the other members, in their full forms. */
function othersOf(members: ReadonlySet<string>, word: string): Replacement[] {
  if (!members.has(word)) return [];
  return [...members].filter((text) => text !== word && !isElided(text)).map((text) => ({ text, weight: 1 }));
}

export const french: Grammar = {
  articles: {
    lacking: "le, la, l', les, un, une or des",
    confusedWith: (word) => othersOf(ARTICLES, word),
    isSure: isSureArticle,
    controls: articleControls,
  },
  prepositions: {
    lacking: "preposition such as à, de, en or pour",
    // "De" for "d'" is the same preposition.
    confusedWith: (word) => othersOf(PREPOSITIONS, word).filter(({ text }) => !differInElision(word, text)),
    isSure: isSurePreposition,
    controls: prepositionControls,
  },
  otherNumber,
  isSureNumber,
  functionWords: FUNCTION_WORDS,
  nounControls,
  agreement,
  verbForm,
  spelling,
  order,
  omissions,
  additions,
  otherControls,
  loadParadigms: async () => ({
    verb: (await import("./verbs.ts")).verbForms,
    adjective: (await import("./adjectives.ts")).adjectiveForms,
  }),
};
