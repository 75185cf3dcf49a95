import { GRAMMARS } from "../../text/grammars.ts";
import type { Sentence } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import type { DrawnRule, EditOf } from "../error-rule.ts";
import { isArticleOrPreposition } from "./shared/closed-class.ts";
import { controlsOfWord } from "./shared/swaps.ts";

/**
 * The probe reads the word after a gap. It is judged only against right words that stand as bare, such as "water" in
 * "drink water": against all nouns, it would pass by seeing that no article comes first.
 */
function openingOf({ words, tags, language }: Sentence, word: number): string | null {
  const [before, tag] = [tags[word - 1], tags[word]];
  const isIntroduced = word > 0 && isArticleOrPreposition(words[word - 1].text, language);
  if (["DET", "PRON", "VERB", "AUX"].includes(tag)) return isIntroduced || before === "ADP" ? null : `<${tag}>`;
  if (!["NOUN", "PROPN", "ADJ", "NUM", "ADV"].includes(tag) || before === "DET") return null;
  return before === "ADP" ? "<after a preposition>" : `<${tag}>`;
}

export const missingWord: DrawnRule<EditOf<"missing">> = {
  kind: "missing",
  kindOf: openingOf,
  nameOf: ({ words }, { word }) => `without “${plain(words[word].text)}”`,
  controls: (sentence, { word }) => controlsOfWord(sentence, word),
  // Without the first word a sentence also lacks its capital, which would give the error away.
  edits: (sentence, word) =>
    word + 1 < sentence.words.length && GRAMMARS[sentence.language].omissions.isEligible(sentence, word)
      ? [{ edit: { kind: "missing", word }, weight: Math.sign(word) }]
      : [],
  hint: () => "No article or preposition to leave out of this sentence.",
  covers: ({ words, language }, { word }) => isArticleOrPreposition(words[word].text, language),
  isSure: (sentence, { word }) => GRAMMARS[sentence.language].omissions.isSure(sentence, word),
};
