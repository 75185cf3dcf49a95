import { mapValues, mean } from "../../base/arrays.ts";
import type { Framed } from "../../model/encoding.ts";
import type { Tag } from "../../text/tags.ts";

/** One head's attention from one word. The three parts sum to 1. */
export interface WordAttention {
  /** To the task prefix or language tag. */
  prefix: number;
  words: number[];
  /** To the end of sentence. */
  end: number;
}

/** The heatmap's columns that are not parts of speech. */
export const SPECIAL_COLUMNS = ["self", "prefix", "end"] as const;
export type AttentionColumn = Tag | (typeof SPECIAL_COLUMNS)[number];

/** Sums a row of token attention by word. Words that share a subword split its attention. */
export function attentionByWord(tokenAttention: Float32Array, { wordTokens, prefixLength }: Framed): WordAttention {
  const sharers = new Uint16Array(tokenAttention.length);
  for (const tokens of wordTokens) for (const token of tokens) sharers[token]++;
  const words = wordTokens.map((tokens) =>
    tokens.reduce((total, token) => total + tokenAttention[token] / sharers[token], 0),
  );
  let prefix = 0;
  let end = 0;
  tokenAttention.forEach((value, token) => {
    if (token < prefixLength) prefix += value;
    else if (sharers[token] === 0) end += value;
  });
  return { prefix, words, end };
}

/** The attention that each occurrence of each tag gets, the error word left out. A tag that does not occur is absent. */
export function attentionByColumn(
  { prefix, words, end }: WordAttention,
  tags: readonly Tag[],
  errorWord: number,
): Partial<Record<AttentionColumn, number[]>> {
  const columns: Partial<Record<AttentionColumn, number[]>> = {};
  words.forEach((value, word) => (columns[word === errorWord ? "self" : tags[word]] ??= []).push(value));
  return { ...columns, prefix: [prefix], end: [end] };
}

/** One row of the layer × POS heatmap: the mean attention per occurrence. */
export function attentionToTags(
  attention: WordAttention,
  tags: readonly Tag[],
  errorWord: number,
): Partial<Record<AttentionColumn, number>> {
  return mapValues(attentionByColumn(attention, tags, errorWord), mean);
}
