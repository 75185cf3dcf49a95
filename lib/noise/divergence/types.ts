// Apart from the rules, so that a page can name them without loading a grammar.

export const CORRUPTION_TYPES = ["lexical", "phrase", "deletion"] as const;

export type CorruptionType = (typeof CORRUPTION_TYPES)[number];

export const CORRUPTION_NAMES: Record<CorruptionType, string> = {
  lexical: "lexical substitution",
  phrase: "phrase replacement",
  deletion: "subtree deletion",
};
