import { GRAMMARS } from "../../text/grammars.ts";
import { type Language, WORD_LISTS } from "../../text/languages.ts";
import { plain } from "../../text/spelling.ts";
import type { DrawnRule } from "../error-rule.ts";

/** One word of a short list for another. Both are found by spelling, whatever their tag. */
function closedClassRule(list: "ARTICLES" | "PREPOSITIONS", usage: "articles" | "prepositions"): DrawnRule {
  const has = (word: string, language: Language): boolean => WORD_LISTS[language][list].has(plain(word));
  return {
    isClosedClass: true,
    kindOf: (word, _, language) => (has(word, language) ? "<other>" : null),
    nameOf: ({ clean, noisy }) => `${plain(clean)} → ${plain(noisy)}`,
    controls: (sentence, word) => GRAMMARS[sentence.language][usage].controls(sentence, word),
    replacements: ({ words, language }, word) => GRAMMARS[language][usage].confusedWith(plain(words[word].text)),
    hint: (language) => `No ${GRAMMARS[language][usage].lacking} in this sentence.`,
    covers: ({ clean, noisy, language }) => has(clean, language) && has(noisy, language),
    isSurelyWrong: ({ clean, noisy, language, next }) =>
      GRAMMARS[language][usage].isSurelyWrong?.(plain(clean), plain(noisy), next) ?? false,
  };
}

export const article = closedClassRule("ARTICLES", "articles");
export const preposition = closedClassRule("PREPOSITIONS", "prepositions");
