import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { adjectiveForms } from "./adjectives.ts";
import { isMannerAdverb, MID_ADVERBS } from "./adverbs.ts";
import { canBe, hasTag, isCapitalised, isPause, lemmaAt, wordAt } from "./context.ts";
import { isAdverbialNoun } from "./countability.ts";
import { governorOf } from "./governor.ts";
import { isDeterminer, isHead, phraseEnd, phraseStart } from "./noun-phrase.ts";
import { clashesInSound } from "./sure-articles.ts";
import { ARTICLES, PARTICLES, POSSESSIVES, REPORTING_VERBS, SUBJECT_PRONOUNS } from "./words.ts";

export interface Move {
  word: number;
  place: number;
  isSure: boolean;
}

export type MoveFinder = (sentence: Sentence, word: number) => Move | null;

/** They are right after a noun too, or stand by themselves. */
const POSTPOSED = wordSet(`
  additional alone due elect enough extra few first general involved last least less many more most much next only other
  past present proper responsible same second several such third total whole`);

/** They are adverbs too: "drove the car fast". */
const FLAT_ADVERBS = wordSet(`
  cheap close daily deep direct early fast fine free hard high late long loud low monthly quick right slow straight
  weekly wide wrong`);

/** An adjective after their object can be said of it: "painted the door red". */
const TAKE_RESULT = wordSet(`
  call consider declare drink drive eat find get have hold keep leave like make paint prove render see serve set turn
  want with`);

/** Whether nothing but an adjective could be meant, and one that stands before its noun. */
function isPlainAdjective(sentence: Sentence, word: number): boolean {
  const text = wordAt(sentence, word);
  const isCommonNoun = canBe(sentence, text, "n") && adjectiveForms(text).length === 0;
  return canBe(sentence, text, "a") && !isCommonNoun && !FLAT_ADVERBS.has(text) && !/...(ble|ed|ing|en|er)$/.test(text);
}

/** A long object may come after an adverb, and so may a clause. */
function isShortObject(sentence: Sentence, start: number, end: number): boolean {
  const goesOn =
    /^(of|that|who|which)$/.test(wordAt(sentence, end + 1)) || hasTag(sentence, end + 1, "AUX", "VERB", "PRON");
  const isClause = REPORTING_VERBS.has(lemmaAt(sentence, start - 1)) && !isPause(sentence, end + 1);
  return end - start < 3 && !goesOn && !isClause && !isAdverbialNoun(wordAt(sentence, end));
}

/** "Drinks always coffee." */
const adverbAfterVerb: MoveFinder = (sentence, word) => {
  const isAdverb = MID_ADVERBS.has(wordAt(sentence, word)) || isMannerAdverb(sentence, word);
  const end = isAdverb && hasTag(sentence, word + 1, "VERB") ? phraseEnd(sentence, word + 2) : null;
  if (end === null || /^(be|become|remain)$/.test(lemmaAt(sentence, word + 1))) return null;
  // It could go with the adjective or number: "sells often cheap wine".
  return {
    word,
    place: word + 1,
    isSure: isShortObject(sentence, word + 2, end) && !hasTag(sentence, word + 2, "ADJ", "NUM"),
  };
};

/** "Opened slowly the door." */
const adverbBeforeObject: MoveFinder = (sentence, word) => {
  const isAdverb = isMannerAdverb(sentence, word) || /^(well|again|yesterday|today)$/.test(wordAt(sentence, word));
  if (!isAdverb || !isPause(sentence, word + 1) || !hasTag(sentence, word - 1, "NOUN", "PROPN", "PRON")) return null;
  const start = hasTag(sentence, word - 1, "PRON") ? word - 1 : phraseStart(sentence, word - 1);
  if (!hasTag(sentence, start - 1, "VERB") || word - start > 3) return null;
  return {
    word,
    place: start,
    isSure: isShortObject(sentence, start, word - 1) && !hasTag(sentence, start, "ADJ", "NUM"),
  };
};

/** "A car red." */
const adjectiveAfterNoun: MoveFinder = (sentence, word) => {
  const text = wordAt(sentence, word);
  if (!hasTag(sentence, word, "ADJ") || !hasTag(sentence, word + 1, "NOUN") || !isHead(sentence, word + 1)) return null;
  const before = wordAt(sentence, word - 1);
  if (POSTPOSED.has(text) || hasTag(sentence, word - 1, "ADV", "CCONJ") || before === ",") return null;
  // "An car old" would have two errors.
  if (/^an?$/.test(before) && clashesInSound(sentence, before, word + 1)) return null;

  const mayBeResult = TAKE_RESULT.has(lemmaAt(sentence, phraseStart(sentence, word + 1) - 1));
  // "A man proud of his work" is right.
  const opensPhrase = /^(of|to|for|with|in|at|about|from|on|as|and|or|but|enough)$/.test(wordAt(sentence, word + 2));
  const isAmount = isAdverbialNoun(wordAt(sentence, word + 1));
  return {
    word,
    place: word + 1,
    isSure: isPlainAdjective(sentence, word) && !mayBeResult && !opensPhrase && !isAmount,
  };
};

/** "In small the house." */
const adjectiveBeforeDeterminer: MoveFinder = (sentence, word) => {
  const determiner = wordAt(sentence, word - 1);
  if (!hasTag(sentence, word, "ADJ") || !hasTag(sentence, word + 1, "NOUN") || POSTPOSED.has(wordAt(sentence, word)))
    return null;
  if (!(ARTICLES.has(determiner) || POSSESSIVES.has(determiner)) || isCapitalised(sentence, word)) return null;
  if (/^an?$/.test(determiner) && clashesInSound(sentence, determiner, word + 1)) return null;
  // It could be a verb ("to clean the towels"), or a result ("made clear the aim").
  const before = lemmaAt(sentence, word - 2);
  const mayBeVerb =
    canBe(sentence, wordAt(sentence, word), "b") && (before === "to" || !hasTag(sentence, word - 2, "ADP", "VERB"));
  const isSure =
    isPlainAdjective(sentence, word) && !mayBeVerb && !TAKE_RESULT.has(before) && !/^(as|so|too|how)$/.test(before);
  return { word, place: word - 1, isSure };
};

/** "Dog my." */
const determinerAfterNoun: MoveFinder = (sentence, word) => {
  const text = wordAt(sentence, word);
  if (!(ARTICLES.has(text) || POSSESSIVES.has(text)) || !isDeterminer(sentence, word)) return null;
  if (!hasTag(sentence, word + 1, "NOUN") || !isHead(sentence, word + 1) || isCapitalised(sentence, word + 1))
    return null;
  // "His" and "her" can stand alone, and any of them could go with a noun that follows.
  const isStranded =
    isPause(sentence, word + 2) ||
    hasTag(sentence, word + 2, "ADP", "AUX", "CCONJ", "PART", "SCONJ", "DET", "PRON", "VERB");
  return { word, place: word + 1, isSure: isStranded && text !== "his" && text !== "her" };
};

/** "She not is here." */
const notBeforeAuxiliary: MoveFinder = (sentence, word) => {
  if (wordAt(sentence, word) !== "not" || !hasTag(sentence, word - 1, "AUX") || governorOf(sentence, word - 1))
    return null;
  return {
    word,
    place: word - 1,
    isSure: hasTag(sentence, word - 2, "NOUN", "PROPN", "PRON") && !/^(be|being)$/.test(wordAt(sentence, word - 1)),
  };
};

/** "Pick up it", and "I you love". */
const misplacedPronoun: MoveFinder = (sentence, word) => {
  if (!/^(me|him|it|us|them|you)$/.test(wordAt(sentence, word)) || !hasTag(sentence, word - 1, "VERB")) return null;
  const next = wordAt(sentence, word + 1);
  // "Ran down it" is right, with a preposition.
  if (PARTICLES.has(next))
    return {
      word,
      place: word + 1,
      isSure:
        /^(up|out|away|back)$/.test(next) && !/^(walk|run|climb|move|go|drive)$/.test(lemmaAt(sentence, word - 1)),
    };
  if (hasTag(sentence, word + 1, "AUX", "VERB") && /^(it|you)$/.test(wordAt(sentence, word))) return null;
  const isSure =
    SUBJECT_PRONOUNS.has(wordAt(sentence, word - 2)) ||
    (hasTag(sentence, word - 2, "AUX", "PART") && !sentence.text.includes("?"));
  return { word, place: word - 1, isSure };
};

/** "Good very", and "enough big". */
const misplacedDegree: MoveFinder = (sentence, word) => {
  const text = wordAt(sentence, word);
  if (text === "very" && hasTag(sentence, word + 1, "ADJ", "ADV"))
    return { word, place: word + 1, isSure: !hasTag(sentence, word + 2, "ADJ", "ADV", "VERB") };
  const isAfterAdjective =
    text === "enough" && hasTag(sentence, word - 1, "ADJ") && !hasTag(sentence, word + 1, "NOUN");
  return isAfterAdjective ? { word, place: word - 1, isSure: !canBe(sentence, wordAt(sentence, word - 1), "n") } : null;
};

/** "I know where is he." */
const invertedClause: MoveFinder = (sentence, word) => {
  const isEmbedded =
    /^(what|where|why|how|when)$/.test(wordAt(sentence, word - 1)) && hasTag(sentence, word - 2, "VERB");
  if (!isEmbedded || !SUBJECT_PRONOUNS.has(wordAt(sentence, word)) || !hasTag(sentence, word + 1, "AUX")) return null;
  return {
    word,
    place: word + 1,
    isSure: /^(know|understand|remember|forget|explain|see|show)$/.test(lemmaAt(sentence, word - 2)),
  };
};

/** "She swim can", as in a German clause. */
const modalAfterVerb: MoveFinder = (sentence, word) => {
  const isModal = /^(can|could|should|must|would|will)$/.test(wordAt(sentence, word)) && hasTag(sentence, word, "AUX");
  if (!isModal || !hasTag(sentence, word + 1, "VERB") || !SUBJECT_PRONOUNS.has(wordAt(sentence, word - 1))) return null;
  return {
    word,
    place: word + 1,
    isSure: !/^(will|can)$/.test(wordAt(sentence, word)) || !hasTag(sentence, word + 2, "NOUN"),
  };
};

/** The ways in which learners misplace a word. Each looks at one word, and gives its move if it has one. */
export const COMMON_MOVES: readonly MoveFinder[] = [
  adverbAfterVerb,
  adverbBeforeObject,
  adjectiveAfterNoun,
  notBeforeAuxiliary,
  misplacedPronoun,
  misplacedDegree,
  invertedClause,
];

/** Learners seldom make these, but most sentences allow them, so they would crowd the others out. */
export const RARE_MOVES: readonly MoveFinder[] = [determinerAfterNoun, adjectiveBeforeDeterminer, modalAfterVerb];
