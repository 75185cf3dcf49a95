import { GRAMMARS } from "../../../text/grammars.ts";
import { type Language, WORD_LISTS } from "../../../text/languages.ts";
import { plain } from "../../../text/spelling.ts";
import type { DrawnRule, Swap } from "../../error-rule.ts";
import { swapsAt, weightedSwaps } from "./swaps.ts";

export function isArticleOrPreposition(word: string, language: Language): boolean {
  const { ARTICLES, PREPOSITIONS } = WORD_LISTS[language];
  return ARTICLES.has(plain(word)) || PREPOSITIONS.has(plain(word));
}

/** One word of a short list for another. Both are found by spelling, whatever their tag. */
export function closedClassRule(
  list: "ARTICLES" | "PREPOSITIONS",
  usage: "articles" | "prepositions",
): DrawnRule<Swap> {
  const has = (word: string, language: Language): boolean => WORD_LISTS[language][list].has(plain(word));
  return {
    kind: "replaced",
    isClosedClass: true,
    kindOf: ({ words, language }, word) => (has(words[word].text, language) ? "<other>" : null),
    nameOf: ({ words }, { word, text }) => `${plain(words[word].text)} → ${plain(text)}`,
    controls: (sentence, { word }) => swapsAt(word, GRAMMARS[sentence.language][usage].controls(sentence, word)),
    edits: ({ words, language }, word) =>
      weightedSwaps(word, GRAMMARS[language][usage].confusedWith(plain(words[word].text))),
    hint: (language) => `No ${GRAMMARS[language][usage].lacking} in this sentence.`,
    covers: ({ words, language }, { word, text }) => has(words[word].text, language) && has(text, language),
    isSure: (sentence, { word, text }) => GRAMMARS[sentence.language][usage].isSure(sentence, word, plain(text)),
  };
}
