import { knownLanguage } from "../../text/languages.ts";
import { splitWords, type Word } from "../../text/words.ts";
import type { Detokenizer } from "../tokenizer/detokenizer.ts";
import { tokensOfWords } from "../tokenizer/word-tokens.ts";
import type { Hypothesis } from "./search.ts";

export interface TranslatedWord extends Word {
  /** The product of its subwords' probabilities. */
  probability: number;
}

export interface Translation {
  text: string;
  /** Every token after the decoder's start token, with any language tag and the end of sentence. */
  ids: number[];
  /** The model's own probability of each of `ids`. */
  probabilities: number[];
  words: TranslatedWord[];
  /** The length limit ended it, not the model. */
  cut: boolean;
}

export function toTranslation(hypothesis: Hypothesis, detokenize: Detokenizer, target: string): Translation {
  const ids = hypothesis.ids.slice(1);
  const pieces = detokenize(ids);
  const spaced = pieces.join("");
  const text = spaced.trim();

  let end = spaced.trimStart().length - spaced.length;
  const tokens = pieces.flatMap((piece, index) => {
    end += piece.length;
    return piece ? [{ start: end - piece.trimStart().length, end, probability: hypothesis.probabilities[index] }] : [];
  });
  const words = splitWords(text, knownLanguage(target));
  const owned = words.length > 0 ? tokensOfWords(words, tokens) : [];
  const probabilityOf = (word: number): number =>
    owned[word].reduce((product, token) => product * tokens[token].probability, 1);
  return {
    text,
    ids,
    probabilities: hypothesis.probabilities,
    words: words.map((word, index) => ({ ...word, probability: probabilityOf(index) })),
    cut: hypothesis.cut,
  };
}
