import type { Sentence } from "../sentence.ts";
import { isElided, plain, wordSet } from "../spelling.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

// Every control has one form for both genders, so that whatever agrees with the word still does.
const SINGULAR_POSSESSIVES = ["notre", "votre", "leur"];
const PLURAL_DETERMINERS = ["ces", "mes", "leurs", "tes", "ses", "nos", "vos"];
const NOUNS_AFTER_ELISION = ["adulte", "adversaire", "architecte", "artiste", "élève", "interprète"];
const OTHER_NOUNS = ["collègue", "journaliste", "ministre", "partenaire", "pilote", "touriste"];

/** After these an article is part of a set phrase, which takes no possessive: "un peu", "l'on". */
const SET_PHRASE_WORDS = wordSet("autre autres d' de des même mêmes mieux moins on peu plupart plus un une unes uns");

/** Each has a meaning of its own, and none is among the replacements. */
const CONTENTFUL_PREPOSITIONS = ["concernant", "excepté", "hormis", "outre", "via"];

/** An h after one of these is aspirated, or they would have another form. */
const BEFORE_CONSONANT = wordSet("au ce de du la le ma sa ta");

/** The word with its neighbours, which are empty at the sentence's ends. */
function around({ words }: Sentence, word: number): string[] {
  return [word - 1, word, word + 1].map((index) => plain(words[index]?.text ?? ""));
}

export function articleControls(sentence: Sentence, word: number): string[] {
  const [before, article, next] = around(sentence, word);
  // No possessive starts with a vowel, as it would have to in place of the "un" of "d'un".
  if (sentence.tags[word] !== "DET" || !ARTICLES.has(article) || isElided(before)) return [];
  if (SET_PHRASE_WORDS.has(next)) return [];
  return article.endsWith("s") ? PLURAL_DETERMINERS : SINGULAR_POSSESSIVES;
}

export function prepositionControls(sentence: Sentence, word: number): string[] {
  const { tags } = sentence;
  const [before, preposition] = around(sentence, word);
  // The controls take no infinitive and no bare noun ("en France"), and do not complete "près de" or "jusqu'à".
  const hasObject = tags[word + 1] === "DET" || (tags[word + 1] === "PROPN" && preposition !== "en");
  const standsAlone = !isElided(before) && tags[word - 1] !== "ADV" && tags[word - 1] !== "ADP";
  return tags[word] === "ADP" && PREPOSITIONS.has(preposition) && hasObject && standsAlone
    ? CONTENTFUL_PREPOSITIONS
    : [];
}

export function nounControls(sentence: Sentence, word: number): string[] {
  const other = sentence.tags[word] === "NOUN" ? otherNumber(sentence.words[word].text) : null;
  if (!other) return [];
  const [before, noun] = around(sentence, word);
  const elides = isElided(before) || (/^[aeiouhœ]/.test(noun.normalize("NFD")) && !BEFORE_CONSONANT.has(before));
  const singulars = elides ? NOUNS_AFTER_ELISION : OTHER_NOUNS;
  return other.number === "plural" ? singulars : singulars.map((singular) => `${singular}s`);
}
