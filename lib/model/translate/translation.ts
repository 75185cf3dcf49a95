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

/** The text of some ids, and each of its words with its places among them. */
export function spell(
  ids: readonly number[],
  detokenize: Detokenizer,
  target: string,
): { text: string; words: (Word & { steps: number[] })[] } {
  const pieces = detokenize(ids);
  const spaced = pieces.join("");
  const text = spaced.trim();

  let end = spaced.trimStart().length - spaced.length;
  const tokens = pieces.flatMap((piece, step) => {
    end += piece.length;
    return piece ? [{ start: end - piece.trimStart().length, end, step }] : [];
  });
  const words = splitWords(text, knownLanguage(target));
  const owned = words.length > 0 ? tokensOfWords(words, tokens) : [];
  return {
    text,
    words: words.map((word, index) => ({ ...word, steps: owned[index].map((token) => tokens[token].step) })),
  };
}

export function toTranslation(hypothesis: Hypothesis, detokenize: Detokenizer, target: string): Translation {
  const { probabilities, cut } = hypothesis;
  const ids = hypothesis.ids.slice(1);
  const { text, words } = spell(ids, detokenize, target);
  const probabilityOf = (steps: number[]): number => steps.reduce((product, step) => product * probabilities[step], 1);
  return {
    text,
    ids,
    probabilities,
    words: words.map(({ steps, ...word }) => ({ ...word, probability: probabilityOf(steps) })),
    cut,
  };
}
