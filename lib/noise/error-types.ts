export const ERROR_TYPES = ["article", "nounnum", "prep"] as const;

export type ErrorType = (typeof ERROR_TYPES)[number];

export const ERROR_NAMES: Record<ErrorType, string> = {
  article: "article",
  nounnum: "noun number",
  prep: "preposition",
};

/** Class 0 is clean. Noun number has two error classes: 1 is a false singular, 2 a false plural. */
export const PROBE_CLASSES: Record<ErrorType, number> = { article: 2, nounnum: 3, prep: 2 };
