import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { verbsOf } from "./conjugation.ts";
import { breaksElision, differInElision, hasTag, wordAt } from "./context.ts";
import { linkToInfinitive, needsA, needsDe } from "./government.ts";
import {
  isTimeNoun,
  NEEDING_DETERMINER,
  nounFrom,
  numberOfDeterminer,
  opensPhrase,
  QUANTITIES,
} from "./noun-phrase.ts";
import { otherNumber } from "./number.ts";
import { finiteVerbAt, startsInfinitive } from "./verb-phrase.ts";
import { PREPOSITIONS } from "./words.ts";

const TAKING_INFINITIVE = wordSet("à d' de entre par pour sans sauf");

/** They can be adverbs or adjectives too, and so end a phrase of their own: "le jour suivant", "il part avec". */
const STANDING_ALONE = wordSet("après avant avec contre depuis derrière devant durant environ suivant");

const COLLECTIVES = wordSet(`
  armée centaine classe communauté dizaine ensemble équipe famille foule groupe liste majorité moitié nombre personnel
  plupart population public sélection série`);

function cannotTakeInfinitive(sentence: Sentence, word: number, noisy: string): boolean {
  // "Après avoir mangé".
  if (noisy === "après") return !/^(avoir|être|[smt]')$/.test(wordAt(sentence, word + 1));
  // "En" would be read as a pronoun: "veut en manger".
  if (noisy === "en") return false;
  if (!TAKING_INFINITIVE.has(noisy)) return true;
  const link = linkToInfinitive(sentence, word);
  return link !== null && noisy.replace("d'", "de") === (link === "de" ? "à" : "de");
}

/** "Parmi" and "entre" need several things, and "environ" an amount. */
function clashesInNumber(sentence: Sentence, word: number, noisy: string, noun: number): boolean {
  const determiner = wordAt(sentence, word + 1);
  if (numberOfDeterminer(determiner) !== "singular" || COLLECTIVES.has(wordAt(sentence, noun))) return false;
  if (noisy === "environ") return !/^une?$/.test(determiner) && hasTag(sentence, word - 1, "NOUN", "ADJ");
  const isJoined = sentence.words.some((_, later) => later > noun && wordAt(sentence, later) === "et");
  return noisy === "parmi" || (noisy === "entre" && !isJoined);
}

function cannotTakeNoun(sentence: Sentence, word: number, noisy: string): boolean {
  const [before, next] = [wordAt(sentence, word - 1), wordAt(sentence, word + 1)];
  const isDetermined = hasTag(sentence, word + 1, "DET");
  const noun = nounFrom(sentence, word + 1 + Number(isDetermined));
  if (isDetermined && /^(à les?|de les?|de des|en les?|en des)$/.test(`${noisy} ${next}`)) return true;
  if (noun === null || isTimeNoun(wordAt(sentence, noun))) return false;
  if (isDetermined) return opensPhrase(sentence, word + 1) && clashesInNumber(sentence, word, noisy, noun);
  const isBare = hasTag(sentence, word + 1, "NOUN") && otherNumber(next) !== null;
  if (!isBare) return false;
  if (NEEDING_DETERMINER.has(noisy) || noisy === "environ") return true;
  return QUANTITIES.has(before) && STANDING_ALONE.has(noisy) && noisy !== "avec";
}

export function isSurePreposition(sentence: Sentence, word: number, noisy: string): boolean {
  const [before, clean, next] = [word - 1, word, word + 1].map((index) => wordAt(sentence, index));
  if (noisy === clean || !PREPOSITIONS.has(clean) || !PREPOSITIONS.has(noisy)) return false;
  if (differInElision(clean, noisy) || breaksElision(before, noisy) || breaksElision(noisy, next)) return true;
  // "Jusque" needs another preposition, or "là". Some speakers put it before a number.
  if (noisy === "jusque") return !hasTag(sentence, word + 1, "ADP", "ADV", "NUM");
  if (clean === "en") {
    // Only "en" takes a gerund, and only "en" is also a pronoun.
    if (verbsOf(next, sentence.lexicon)[0]?.gerund === next) return !STANDING_ALONE.has(noisy);
    if (finiteVerbAt(sentence, word + 1))
      return !STANDING_ALONE.has(noisy) || hasTag(sentence, word - 1, "PRON", "ADV");
  }
  if (!hasTag(sentence, word, "ADP", "DET")) return false;
  if (/^d[e']$/.test(clean) ? needsDe(sentence, word) : clean === "à" && needsA(sentence, word)) return true;
  return startsInfinitive(sentence, word + 1)
    ? cannotTakeInfinitive(sentence, word, noisy)
    : cannotTakeNoun(sentence, word, noisy);
}
