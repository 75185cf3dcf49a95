import type { Grammar, Replacement } from "../grammar.ts";
import { additions } from "./additions.ts";
import { adjectiveForms } from "./adjectives.ts";
import { agreement } from "./agreement.ts";
import { ARTICLE_CONFUSIONS, confusedWith, PREPOSITION_CONFUSIONS } from "./confusions.ts";
import { articleControls, nounControls, prepositionControls } from "./controls.ts";
import { spelling } from "./misspellings.ts";
import { FUNCTION_WORDS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { omissions } from "./omissions.ts";
import { order } from "./order.ts";
import { otherControls } from "./other-controls.ts";
import { isSureArticle } from "./sure-articles.ts";
import { isSureNumber } from "./sure-number.ts";
import { isSurePreposition } from "./sure-prepositions.ts";
import { verbForm } from "./verb-form.ts";
import { ARTICLES } from "./words.ts";

function otherArticles(word: string): Replacement[] {
  const counted = confusedWith(ARTICLE_CONFUSIONS, word);
  if (counted.length === 0) return [];
  // No learner wrote "an" for "a", but it is the plainest error to try.
  return [...ARTICLES]
    .filter((text) => text !== word)
    .map((text) => counted.find((replacement) => replacement.text === text) ?? { text, weight: 0 });
}

export const english: Grammar = {
  articles: {
    lacking: "a, an or the",
    confusedWith: otherArticles,
    isSure: isSureArticle,
    controls: articleControls,
  },
  prepositions: {
    lacking: "preposition that learners confuse, such as in, on, of or to,",
    confusedWith: (word) => confusedWith(PREPOSITION_CONFUSIONS, word),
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
    adjective: adjectiveForms,
  }),
};
