/** The Universal POS tags. */
// prettier-ignore
export const TAGS = [
  "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
  "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
] as const;

export type Tag = (typeof TAGS)[number];

/** A sentence's words or treebank tokens, each with its tag. */
export interface TaggedWords {
  words: string[];
  tags: Tag[];
}

export function isTag(text: string): text is Tag {
  return (TAGS as readonly string[]).includes(text);
}
