import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { canBe, hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { isInSetPhrase, prepositionsAllowed } from "./government.ts";
import { governorOf } from "./governor.ts";
import { opensObject } from "./noun-phrase.ts";
import { MONTHS, WEEKDAYS } from "./words.ts";

/** Whether this is the "to" of a verb that no noun could be taken for, as one can in "came for help". */
export function marksPlainInfinitive(sentence: Sentence, word: number): boolean {
  const verb = wordAt(sentence, word + 1);
  if (wordAt(sentence, word) !== "to" || !hasTag(sentence, word, "PART") || !hasTag(sentence, word + 1, "VERB", "AUX"))
    return false;
  if (/^(be|have|do|go|get|make|take|see|know|give|keep|say|find|meet|come)$/.test(verb)) return true;
  return canBe(sentence, verb, "b") && (!canBe(sentence, verb, "npak") || opensObject(sentence, word + 2));
}

/** Any other verb is wrong just before "of". */
const TAKE_OF = wordSet(`
  accuse acquire acquit admit advise allow approve ask assure be bear become beg beware boast borrow brag build buy
  choose clear come complain compose comprise conceive consist construct convict convince cure demand deny deprive
  despair die disapprove dispose do drain dream drink eat empty enquire expect find form free frighten get give have
  hear help inform inquire joke know learn leave make notify obtain partake persuade preach read receive reek relieve
  remain remind request require rid rob say scare see show sing smell speak stink strip suspect swear take talk taste
  tell terrify think tire want warn whisper win wish write`);

/** "Sat of the mat", and "put it of the shelf". */
function followsVerbWithoutOf(sentence: Sentence, word: number): boolean {
  const verb = /^(me|him|it|us|them)$/.test(wordAt(sentence, word - 1)) ? word - 2 : word - 1;
  const text = wordAt(sentence, verb);
  // A gerund can be a noun ("the closing of the shop"), and the tagger can miss one ("the rescue plan").
  const isNounLike = text.endsWith("ing")
    ? governorOf(sentence, verb)?.kind !== "be"
    : canBe(sentence, text, "np") && hasTag(sentence, verb - 1, "NOUN", "PROPN", "ADJ") && !canBe(sentence, text, "d");
  return hasTag(sentence, verb, "VERB") && !isNounLike && !TAKE_OF.has(lemmaAt(sentence, verb));
}

/** "At the morning" and "on night". */
function misplacesTimeOfDay(sentence: Sentence, word: number, noisy: string): boolean {
  const phrase = [0, 1, 2].map((step) => wordAt(sentence, word + step)).join(" ");
  if (/^in the (morning|afternoon|evening)$/.test(phrase))
    return isPause(sentence, word + 3) && /^(at|under)$/.test(noisy);
  return /^at (night|noon|midnight) /.test(phrase) && isPause(sentence, word + 2) && /^(in|on|under)$/.test(noisy);
}

/** "In Monday" and "at 1990". */
function misplacesDate(sentence: Sentence, word: number, noisy: string): boolean {
  const [clean, next] = [wordAt(sentence, word), wordAt(sentence, word + 1)];
  if (hasTag(sentence, word + 2, "NOUN", "PROPN", "NUM")) return false;
  // After a verb it could be a particle: "came in Monday".
  if (clean === "on" && WEEKDAYS.has(next))
    return noisy === "at" || (noisy === "in" && !hasTag(sentence, word - 1, "VERB", "PRON"));
  if (clean !== "in" || !(MONTHS.has(next) || /^(19|20)\d\d$/.test(next))) return false;
  // But "a report on 2014", and "stood at 3% at July".
  const followsNoun = hasTag(sentence, word - 1, "NOUN", "PROPN", "NUM", "SYM");
  return noisy === "under" || (/^(at|on)$/.test(noisy) && !followsNoun);
}

export function isSurePreposition(sentence: Sentence, word: number, noisy: string): boolean {
  const clean = wordAt(sentence, word);
  // These are conjunctions too: "nothing to do but wait".
  if (noisy === clean || /^(but|like|since|until|before|after)$/.test(noisy)) return false;
  if (marksPlainInfinitive(sentence, word) || isInSetPhrase(sentence, word) || misplacesDate(sentence, word, noisy))
    return true;
  if (misplacesTimeOfDay(sentence, word, noisy) || (noisy === "of" && followsVerbWithoutOf(sentence, word)))
    return true;
  // "Of" is no particle: "of to ten".
  if (clean === "up" && noisy === "of") return hasTag(sentence, word + 1, "ADP");
  const allowed = hasTag(sentence, word, "PART") ? null : prepositionsAllowed(sentence, word);
  return allowed?.[0] === clean && !allowed.includes(noisy);
}
