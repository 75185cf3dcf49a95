// Apart from the rules, so that a page can name them without loading a grammar.

/** Those of Briakou and Carpuat, which the experiments use and `diverge make` draws from unless told otherwise. */
export const PAPER_CORRUPTIONS = ["lexical", "phrase", "deletion"] as const;

export const CORRUPTION_TYPES = [...PAPER_CORRUPTIONS, "negation", "number", "name"] as const;

export type PaperCorruption = (typeof PAPER_CORRUPTIONS)[number];
export type CorruptionType = (typeof CORRUPTION_TYPES)[number];

export const CORRUPTION_NAMES: Record<CorruptionType, string> = {
  lexical: "lexical substitution",
  phrase: "phrase replacement",
  deletion: "subtree deletion",
  negation: "changed negation",
  number: "changed number",
  name: "changed name",
};
