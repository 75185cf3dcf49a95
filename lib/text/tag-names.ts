import type { Tag } from "./tags.ts";

export const TAG_NAMES: Record<Tag, string> = {
  ADJ: "adjectives",
  ADP: "prepositions",
  ADV: "adverbs",
  AUX: "auxiliaries",
  CCONJ: "coordinating conjunctions",
  DET: "determiners",
  INTJ: "interjections",
  NOUN: "nouns",
  NUM: "numerals",
  PART: "particles",
  PRON: "pronouns",
  PROPN: "proper nouns",
  PUNCT: "punctuation",
  SCONJ: "subordinating conjunctions",
  SYM: "symbols",
  VERB: "verbs",
  X: "other words",
};
