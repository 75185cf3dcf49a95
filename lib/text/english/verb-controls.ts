import type { Sentence } from "../sentence.ts";
import { conjugate, type VerbForm } from "./conjugation.ts";
import { afterAdverbs, beforeAdverbs, hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { phraseEnd } from "./noun-phrase.ts";
import { PARTICLES, REPORTING_VERBS } from "./words.ts";

/** Each can have an object or none, and so be passive too. */
const EITHER_WAY = ["change", "move", "study", "watch", "paint"];
const BEFORE_INFINITIVE = ["promise", "prepare", "choose"];
const BEFORE_CLAUSE = ["know", "say", "forget", "write"];
const BEFORE_ADJECTIVE = ["seem", "look", "remain"];

/** Other verbs in this form that can take what follows the verb. */
export function verbsLike(sentence: Sentence, verb: number, form: VerbForm): string[] {
  const own = lemmaAt(sentence, verb);
  return basesFor(sentence, verb)
    .filter((base) => base !== own)
    .map((base) => conjugate(base)[form][0]);
}

function basesFor(sentence: Sentence, verb: number): string[] {
  const next = afterAdverbs(sentence, verb);
  const word = wordAt(sentence, next);
  const lemma = lemmaAt(sentence, verb);
  const end = phraseEnd(sentence, next);
  if (wordAt(sentence, verb + 1) === "not" || PARTICLES.has(wordAt(sentence, verb + 1))) return [];
  if (hasTag(sentence, next, "ADJ") && end === null) {
    const isLinking = /^(be|become|seem|look|feel|remain|stay|get)$/.test(lemma);
    return isLinking && wordAt(sentence, beforeAdverbs(sentence, verb)) !== "there" ? BEFORE_ADJECTIVE : [];
  }
  if (lemma === "be" || hasTag(sentence, verb, "AUX")) return [];
  if (word === "to" && hasTag(sentence, next, "PART")) return BEFORE_INFINITIVE;
  const hasClause = word === "that" || (end !== null && hasTag(sentence, afterAdverbs(sentence, end), "AUX", "VERB"));
  if (REPORTING_VERBS.has(lemma) && (hasClause || (end === null && /["”]/.test(sentence.text)))) return BEFORE_CLAUSE;
  // Another verb may not take a second object, or the preposition that this one governs.
  const after = end === null ? next : end + 1;
  const isAdjunct = /^(in|at|on|during|after|before|by|with|for|and|but|because|when|if)$/.test(
    wordAt(sentence, after),
  );
  return isPause(sentence, after) || isAdjunct || (end !== null && wordAt(sentence, after) === "of") ? EITHER_WAY : [];
}
