import type { Omissions } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { canBe, hasTag, isCapitalised, isPause, lemmaAt, wordAt } from "./context.ts";
import { COUNT_NOUNS } from "./countability.ts";
import { prepositionsAllowed } from "./government.ts";
import { headFrom, opensBarePhrase, opensObject } from "./noun-phrase.ts";
import { isSuperlative } from "./sure-articles.ts";
import { marksPlainInfinitive } from "./sure-prepositions.ts";
import { ARTICLES, INFINITIVE_TAKERS, PREPOSITIONS } from "./words.ts";

/** The paper counts them as prepositions, but they are mostly particles, verbs or conjunctions. */
const SELDOM_PREPOSITIONS = wordSet("but down like off out up");
const INTRANSITIVES = wordSet("arrive come die fall go happen laugh lie live occur sit sleep talk wait");
/** They govern a preposition, but are also right with a bare object. */
const ALSO_TRANSITIVE = wordSet(
  "believe concentrate deal focus refer stem entitled involved compared dedicated devoted",
);

interface BarePhrase {
  /** The word that the phrase would follow. */
  before: number;
  first: number;
  head: number;
}

/** Whether the phrase, with `singular` as its head, cannot do without a determiner. */
export function needsDeterminer(sentence: Sentence, { before, first, head }: BarePhrase, singular: string): boolean {
  if (!COUNT_NOUNS.has(singular)) return false;
  if (before >= 0 && (isCapitalised(sentence, head) || !opensBarePhrase(sentence, before + 1))) return false;
  // "By car", "as leader", "kind of dog", "from door to door", "mother and child", "last year" and "page 3" are right.
  const [previous, next] = [wordAt(sentence, before), wordAt(sentence, head + 1)];
  if (/^(as|per|via)$/.test(previous) || (previous === "by" && first === head)) return false;
  if (
    previous === "of" &&
    /^(kind|sort|type|form|choice|change|role|post|position|title|end)s?$/.test(wordAt(sentence, before - 1))
  )
    return false;
  if (/^(and|or)$/.test(next) || (previous === "from" && next === "to") || hasTag(sentence, head + 1, "NUM"))
    return false;
  if (/^(leader|owner|king|member)$/.test(singular) && hasTag(sentence, before, "AUX", "VERB")) return false;
  return !/^(last|next|more|most|less|enough|much|little|one|such)$/.test(wordAt(sentence, first));
}

function isEligible(sentence: Sentence, word: number): boolean {
  const text = wordAt(sentence, word);
  if (isPause(sentence, word + 1)) return false;
  if (ARTICLES.has(text)) return hasTag(sentence, word, "DET");
  return PREPOSITIONS.has(text) && !SELDOM_PREPOSITIONS.has(text) && hasTag(sentence, word, "ADP", "PART");
}

function needsArticle(sentence: Sentence, word: number): boolean {
  const [previous, next] = [wordAt(sentence, word - 1), wordAt(sentence, word + 1)];
  if (/^(lot|couple|number|bit)$/.test(next) && wordAt(sentence, word + 2) === "of") return true;
  const head = headFrom(sentence, word + 1);
  if (head === null) return false;
  if (previous === "of" && wordAt(sentence, word - 2) === "one" && hasTag(sentence, head, "NOUN")) return true;
  if (hasTag(sentence, word - 1, "ADP") && (next === "same" || (isSuperlative(sentence, word + 1) && next !== "best")))
    return true;
  return needsDeterminer(sentence, { before: word - 1, first: word + 1, head }, wordAt(sentence, head));
}

function needsTo(sentence: Sentence, word: number): boolean {
  const before = wordAt(sentence, word - 1);
  const takesTo = before === "going" || INFINITIVE_TAKERS.has(lemmaAt(sentence, word - 1));
  // "Have come" is a perfect, and "need only ask" is right.
  const isPerfect = /^ha(ve|s|d)$/.test(before) && canBe(sentence, wordAt(sentence, word + 1), "k");
  if (!takesTo || isPerfect || before === "need" || hasTag(sentence, word - 1, "NOUN")) return false;
  return marksPlainInfinitive(sentence, word);
}

function needsPreposition(sentence: Sentence, word: number): boolean {
  const [text, before] = [wordAt(sentence, word), lemmaAt(sentence, word - 1)];
  if (hasTag(sentence, word, "PART")) return needsTo(sentence, word);
  if (!opensObject(sentence, word + 1)) return false;
  if (prepositionsAllowed(sentence, word)?.[0] === text)
    return !ALSO_TRANSITIVE.has(before) && !ALSO_TRANSITIVE.has(wordAt(sentence, word - 1));
  if (hasTag(sentence, word - 1, "VERB")) return INTRANSITIVES.has(before);
  // But "half the cake".
  return text === "of" && hasTag(sentence, word - 1, "NOUN", "NUM") && !/^(half|quarter|third|times)$/.test(before);
}

export const omissions: Omissions = {
  isEligible,
  isSure(sentence, word) {
    if (!isEligible(sentence, word)) return false;
    return ARTICLES.has(wordAt(sentence, word)) ? needsArticle(sentence, word) : needsPreposition(sentence, word);
  },
};
