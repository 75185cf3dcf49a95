import { GRAMMARS } from "../../text/grammars.ts";
import { plain } from "../../text/spelling.ts";
import type { DrawnRule, EditOf } from "../error-rule.ts";
import { isArticleOrPreposition } from "./shared/closed-class.ts";

type Addition = EditOf<"extra">;

const before = (word: number, text: string): Addition => ({ kind: "extra", word, text });

export const extraWord: DrawnRule<Addition> = {
  kind: "extra",
  isClosedClass: true,
  kindOf: ({ words, language }, word) => (isArticleOrPreposition(words[word].text, language) ? "<other>" : null),
  nameOf: (_, { text }) => `with “${plain(text)}”`,
  controls: (sentence, { word }) =>
    GRAMMARS[sentence.language].additions.controls(sentence, word).map((text) => before(word, text)),
  // Before the first word, it would leave a capital inside the sentence, which would give the error away.
  edits: (sentence, word) =>
    GRAMMARS[sentence.language].additions
      .wordsBefore(sentence, word)
      .map(({ text, weight }) => ({ edit: before(word, text), weight: weight * Math.sign(word) })),
  hint: () => "No place where learners add an article or a preposition in this sentence.",
  covers: ({ language }, { text }) => isArticleOrPreposition(text, language),
  isSure: (sentence, { word, text }) => GRAMMARS[sentence.language].additions.isSure(sentence, word, plain(text)),
};
