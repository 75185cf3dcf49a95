import type { Sentence } from "../sentence.ts";
import { isMannerAdverb, MID_ADVERBS } from "./adverbs.ts";
import { hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { governorOf } from "./governor.ts";
import { phraseEnd, phraseStart } from "./noun-phrase.ts";
import { SUBJECT_PRONOUNS } from "./words.ts";

const ENDS_CLAUSE = /^(already|also|frequently|often|recently|sometimes|soon|usually)$/;
const OPENS_CLAUSE = /^(finally|frequently|normally|often|recently|sometimes|soon|usually|yesterday|today)$/;

/** Other places for a word that are just as grammatical. Only an adverb or a particle has any. */
export function rightPlaces(sentence: Sentence, word: number): number[] {
  return [aroundAuxiliary, afterObject, beforeVerb, beforeSubject, particleAfterObject].flatMap(
    (find) => find(sentence, word) ?? [],
  );
}

/** "Has always been" and "always has been". */
function aroundAuxiliary(sentence: Sentence, word: number): number | null {
  const isFinite =
    hasTag(sentence, word - 1, "AUX") &&
    !governorOf(sentence, word - 1) &&
    !/n't$|not$/.test(wordAt(sentence, word - 1));
  const canMove = MID_ADVERBS.has(wordAt(sentence, word)) && wordAt(sentence, word) !== "ever";
  return canMove && isFinite && hasTag(sentence, word - 2, "NOUN", "PROPN", "PRON") ? word - 1 : null;
}

/** "Often drinks coffee" and "drinks coffee often". */
function afterObject(sentence: Sentence, word: number): number | null {
  if (
    !(ENDS_CLAUSE.test(wordAt(sentence, word)) || isMannerAdverb(sentence, word)) ||
    !hasTag(sentence, word + 1, "VERB")
  )
    return null;
  const end = phraseEnd(sentence, word + 2) ?? word + 1;
  const isComplete = isPause(sentence, end + 1) || /^(in|at|on|with|for|and|but)$/.test(wordAt(sentence, end + 1));
  return isComplete && word > 0 && !hasTag(sentence, word - 1, "DET", "ADV") ? end : null;
}

/** "Opened the door slowly" and "slowly opened the door". */
function beforeVerb(sentence: Sentence, word: number): number | null {
  if (!(isMannerAdverb(sentence, word) || wordAt(sentence, word) === "again") || !isPause(sentence, word + 1))
    return null;
  const hasNoun = hasTag(sentence, word - 1, "NOUN", "PROPN");
  const verb = (hasNoun ? phraseStart(sentence, word - 1) : word - Number(hasTag(sentence, word - 1, "PRON"))) - 1;
  return hasTag(sentence, verb, "VERB") && verb > 0 && !hasTag(sentence, verb - 1, "PUNCT", "VERB") ? verb : null;
}

/** "She usually walks" and "usually she walks". */
function beforeSubject(sentence: Sentence, word: number): number | null {
  if (!OPENS_CLAUSE.test(wordAt(sentence, word))) return null;
  const isLast = isPause(sentence, word + 1) && word >= sentence.words.length - 2;
  if (isLast)
    return SUBJECT_PRONOUNS.has(wordAt(sentence, 0)) && !hasTag(sentence, word - 1, "ADP", "AUX", "ADV") ? 0 : null;
  const hasNoun = hasTag(sentence, word - 1, "NOUN", "PROPN");
  if (!hasTag(sentence, word + 1, "VERB") || !(hasNoun || SUBJECT_PRONOUNS.has(wordAt(sentence, word - 1))))
    return null;
  const start = hasNoun ? phraseStart(sentence, word - 1) : word - 1;
  return start === 0 || hasTag(sentence, start - 1, "SCONJ") ? start : null;
}

/** "Picked up the book" and "picked the book up". */
function particleAfterObject(sentence: Sentence, word: number): number | null {
  if (!/^(up|out|off|down|away|back)$/.test(wordAt(sentence, word))) return null;
  if (
    !/^(bring|clean|cut|give|hand|pick|put|send|set|shut|switch|take|throw|turn|write)$/.test(
      lemmaAt(sentence, word - 1),
    )
  )
    return null;
  const end = phraseEnd(sentence, word + 1);
  return end !== null && isPause(sentence, end + 1) ? end : null;
}
