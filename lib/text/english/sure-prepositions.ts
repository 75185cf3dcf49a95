import type { Sentence } from "../sentence.ts";
import { canBe, hasTag, isPause, wordAt } from "./context.ts";
import { isInSetPhrase, prepositionsAllowed } from "./government.ts";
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

/** "In Monday" and "at 1990". */
function misplacesDate(sentence: Sentence, word: number, noisy: string): boolean {
  const [clean, next] = [wordAt(sentence, word), wordAt(sentence, word + 1)];
  if (hasTag(sentence, word + 2, "NOUN", "PROPN", "NUM")) return false;
  // After a verb it could be a particle: "came in Monday".
  if (clean === "on" && WEEKDAYS.has(next))
    return noisy === "at" || (noisy === "in" && !hasTag(sentence, word - 1, "VERB", "PRON"));
  if (clean !== "in" || !(MONTHS.has(next) || /^(19|20)\d\d$/.test(next))) return false;
  return noisy === "at" || noisy === "under" || (noisy === "on" && !hasTag(sentence, word - 1, "NOUN"));
}

export function isSurePreposition(sentence: Sentence, word: number, noisy: string): boolean {
  const clean = wordAt(sentence, word);
  // These are conjunctions too: "nothing to do but wait".
  if (noisy === clean || /^(but|like|since|until|before|after)$/.test(noisy)) return false;
  if (marksPlainInfinitive(sentence, word) || isInSetPhrase(sentence, word) || misplacesDate(sentence, word, noisy))
    return true;
  // "Of" is no particle: "gave of.", "of to ten".
  if (clean === "up" && noisy === "of") return isPause(sentence, word + 1) || hasTag(sentence, word + 1, "ADP");
  const allowed = hasTag(sentence, word, "PART") ? null : prepositionsAllowed(sentence, word);
  return allowed?.[0] === clean && !allowed.includes(noisy);
}
