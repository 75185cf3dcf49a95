/** The errors that are drawn at random. */
export const ERROR_TYPES = ["article", "nounnum", "prep"] as const;
/** Those, and the one that is found by a search through translations. Each can have probes and a group in a study. */
export const PROBE_TYPES = [...ERROR_TYPES, "morpheus"] as const;

export type ErrorType = (typeof ERROR_TYPES)[number];
export type ProbeType = (typeof PROBE_TYPES)[number];

export const ERROR_NAMES: Record<ProbeType, string> = {
  article: "article",
  nounnum: "noun number",
  prep: "preposition",
  morpheus: "MORPHEUS",
};

/** Class 0 is clean. Noun number has two error classes: 1 is a false singular, 2 a false plural. */
export const PROBE_CLASSES: Record<ProbeType, number> = { article: 2, nounnum: 3, prep: 2, morpheus: 2 };
