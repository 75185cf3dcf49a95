import { ARTICLES } from "../text/english-words.ts";
import { ARTICLE_CONFUSIONS, confusedWith } from "./english-confusions.ts";
import { POSSESSIVES, SET_PHRASE_WORDS } from "./english-controls.ts";
import type { ErrorRule } from "./error-rule.ts";

export const article: ErrorRule = {
  hint: "No a, an or the in this sentence.",

  replacements(word) {
    const counted = confusedWith(ARTICLE_CONFUSIONS, word);
    if (counted.length === 0) return [];
    // No learner wrote "an" for "a", but it is the plainest error to try.
    return [...ARTICLES]
      .filter((text) => text !== word.toLowerCase())
      .map((text) => counted.find((replacement) => replacement.text === text) ?? { text, weight: 0 });
  },

  covers: (clean, noisy) => ARTICLES.has(clean.toLowerCase()) && ARTICLES.has(noisy.toLowerCase()),

  isSurelyWrong: (clean, noisy) => clean.toLowerCase() !== "the" && noisy.toLowerCase() !== "the",

  controls({ words, tags }, word) {
    const next = words[word + 1]?.text.toLowerCase() ?? "";
    const isArticle = tags[word] === "DET" && ARTICLES.has(words[word].text.toLowerCase());
    return isArticle && !SET_PHRASE_WORDS.has(next) ? POSSESSIVES : [];
  },
};
