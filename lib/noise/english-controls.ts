import { wordSet } from "../text/english-words.ts";

export const POSSESSIVES = ["my", "your", "his", "her", "its", "our", "their"];

/** After these an article is part of a set phrase, which takes no possessive: "a lot", "the same". */
export const SET_PHRASE_WORDS = wordSet("bit couple dozen few hundred little lot million same thousand");

/** Both count and mass, so they fit with or without a determiner. Their first letter tells "a" from "an". */
export const CONTROL_NOUNS = wordSet(`
  culture danger fire language light paper sound stone action art effort error experience industry oil opinion`);

/** Each has a meaning of its own, and no learner in the counts wrote one for another preposition. */
export const CONTENTFUL_PREPOSITIONS = ["near", "without", "beside", "behind", "beyond", "despite"];
