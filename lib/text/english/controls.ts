import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES } from "./words.ts";

const POSSESSIVES = ["my", "their", "your", "his", "her", "its", "our"];

/** After these an article is part of a set phrase, which takes no possessive: "a lot", "the same". */
const SET_PHRASE_WORDS = wordSet("bit couple dozen few hundred little lot million same thousand");

/** Both count and mass, so they fit with or without a determiner. Their first letter tells "a" from "an". */
const SINGULARS = [
  ...wordSet("culture danger fire language light paper sound stone"),
  ...wordSet("action art effort error experience industry oil opinion"),
];
const PLURALS = SINGULARS.flatMap((noun) => otherNumber(noun)?.text ?? []);

/** Each has a meaning of its own, and no learner in the counts wrote one for another preposition. */
const CONTENTFUL_PREPOSITIONS = ["near", "without", "beside", "behind", "beyond", "despite"];

const DEMONSTRATIVES = { singular: ["this", "that"], plural: ["these", "those"] };

/** By the noun that ends the article's phrase. Nothing if its number cannot be told. */
function demonstrativesFor({ words, tags }: Sentence, article: number): string[] {
  if (words[article].text.toLowerCase() !== "the") return DEMONSTRATIVES.singular;
  let last = article;
  while (["ADJ", "ADV", "NUM"].includes(tags[last + 1])) last++;
  while (["NOUN", "PROPN"].includes(tags[last + 1])) last++;
  const other = tags[last] === "NOUN" ? otherNumber(words[last].text) : null;
  return other ? DEMONSTRATIVES[other.number === "plural" ? "singular" : "plural"] : [];
}

/** A demonstrative is nearest to an article in meaning, and so the hardest control to pass. */
export function articleControls(sentence: Sentence, word: number): string[] {
  const { words, tags } = sentence;
  const next = words[word + 1]?.text.toLowerCase() ?? "";
  const isArticle = tags[word] === "DET" && ARTICLES.has(words[word].text.toLowerCase());
  return isArticle && !SET_PHRASE_WORDS.has(next) ? [...demonstrativesFor(sentence, word), ...POSSESSIVES] : [];
}

export function prepositionControls({ tags }: Sentence, word: number): string[] {
  // Nothing else fits the place of an infinitive's "to", or of the particle in "gave up."
  const hasObject = word + 1 < tags.length && !["PUNCT", "ADP", "CCONJ"].includes(tags[word + 1]);
  return tags[word] === "ADP" && hasObject ? CONTENTFUL_PREPOSITIONS : [];
}

export function nounControls({ words, tags }: Sentence, word: number): string[] {
  const other = tags[word] === "NOUN" ? otherNumber(words[word].text) : null;
  if (!other) return [];
  // "A" or "an" can stand before a plural too ("an arts centre"), and a quotation mark can come between.
  const before = words.findLast((_, index) => index < word && tags[index] !== "PUNCT")?.text.toLowerCase();
  const nouns = other.number === "plural" ? SINGULARS : PLURALS;
  if (before !== "a" && before !== "an") return nouns;
  return nouns.filter((noun) => /^[aeiou]/.test(noun) === (before === "an"));
}
