import type { NounNumber } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { afterAdverbs, beforeAdverbs, hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { EITHER_NUMBER, isAdverbialNoun } from "./countability.ts";
import { isPerson } from "./names.ts";
import { numberAt, phraseEnd, phraseStart } from "./noun-phrase.ts";
import { REPORTING_VERBS, SUBJECT_PRONOUNS } from "./words.ts";

/** "You" counts as plural. */
export type Person = NounNumber | "i";

export interface Subject {
  head: number;
  person: Person;
}

const SINGULAR_PRONOUNS = wordSet(`
  he she it this anybody anyone anything everybody everyone everything nobody nothing somebody someone something`);
const PLURAL_PRONOUNS = wordSet("we you they these those");
const RELATIVES = wordSet("who that which");

/** Null unless the subject is plain to see, and allows the verb only one number. */
export function subjectOf(sentence: Sentence, verb: number): Subject | null {
  const last = beforeAdverbs(sentence, verb);
  const word = wordAt(sentence, last);
  const opensQuestion = isPause(sentence, last) || /^(what|where|when|why|how)$/.test(word);
  if (opensQuestion && hasTag(sentence, verb, "AUX") && sentence.text.includes("?"))
    return subjectAfter(sentence, verb);
  // "There is two of them" is common in speech, so only a singular after "there" decides.
  if (word === "there")
    return /^(a|an)$/.test(wordAt(sentence, afterAdverbs(sentence, verb))) ? subjectAfter(sentence, verb) : null;
  if (word === "that" && opensClause(sentence, last) && !hasTag(sentence, last - 1, "PUNCT"))
    return { head: last, person: "singular" };
  if (RELATIVES.has(word)) return antecedentAt(sentence, last - 1);
  if (hasTag(sentence, last, "NOUN", "PROPN")) return phraseSubject(sentence, last);
  // "The cakes that you baked were sold."
  const endsRelative =
    hasTag(sentence, last, "VERB") &&
    SUBJECT_PRONOUNS.has(wordAt(sentence, last - 1)) &&
    RELATIVES.has(wordAt(sentence, last - 2));
  if (endsRelative) return hasTag(sentence, last - 3, "NOUN") ? phraseSubject(sentence, last - 3) : null;
  const person = personAt(sentence, last);
  // These four are never objects, and never the end of a longer subject except after "and".
  const standsAlone = /^(i|he|she|we|they)$/.test(word) && !/^(and|or|nor)$/.test(wordAt(sentence, last - 1));
  return person && (standsAlone || opensClause(sentence, last)) ? { head: last, person } : null;
}

function personAt(sentence: Sentence, head: number): Person | null {
  const word = wordAt(sentence, head);
  if (word === "i") return "i";
  if (SINGULAR_PRONOUNS.has(word)) return "singular";
  if (PLURAL_PRONOUNS.has(word)) return "plural";
  if (hasTag(sentence, head, "PROPN")) return isPerson(sentence, phraseStart(sentence, head), head) ? "singular" : null;
  const number = numberAt(sentence, head);
  // An amount can be singular: "ten years is a long time".
  const isAmount = number === "plural" && (isAdverbialNoun(word) || /^(dollars|pounds|euros)$/.test(word));
  return EITHER_NUMBER.has(word) || isAmount ? null : number;
}

function opensClause(sentence: Sentence, start: number): boolean {
  const before = wordAt(sentence, start - 1);
  if (/^(and|or)$/.test(before))
    return start === 1 || (wordAt(sentence, start - 2) === "," && SUBJECT_PRONOUNS.has(wordAt(sentence, start)));
  if (
    /^([.,;:!?"“]|but|so|that|when|where|why|how|because|since|if|while|although|though|unless|whether|)$/.test(before)
  )
    return true;
  return (
    hasTag(sentence, start - 1, "VERB") &&
    REPORTING_VERBS.has(lemmaAt(sentence, start - 1)) &&
    !/^(feel|find|show)$/.test(lemmaAt(sentence, start - 1))
  );
}

/** Goes back over prepositional phrases: the subject of "the price of these shoes is" is "price". */
function phraseSubject(sentence: Sentence, head: number): Subject | null {
  const start = phraseStart(sentence, head);
  if (hasTag(sentence, start - 1, "ADP") && hasTag(sentence, start - 2, "NOUN", "PROPN"))
    return phraseSubject(sentence, start - 2);
  const person = personAt(sentence, head);
  return person && opensClause(sentence, start) ? { head, person } : null;
}

/** In "the friends of a man who sings", a plural verb would only change who does. */
function antecedentAt(sentence: Sentence, head: number): Subject | null {
  const person = hasTag(sentence, head, "NOUN") || wordAt(sentence, head) === "those" ? personAt(sentence, head) : null;
  const before = phraseStart(sentence, head) - 1;
  const hasRival =
    hasTag(sentence, before, "CCONJ") || (hasTag(sentence, before, "ADP") && !hasTag(sentence, before - 1, "VERB"));
  return person && !hasRival ? { head, person } : null;
}

function subjectAfter(sentence: Sentence, verb: number): Subject | null {
  const isExistential = wordAt(sentence, verb + 1) === "there" && /^an?$/.test(wordAt(sentence, verb + 2));
  const start = isExistential ? verb + 2 : afterAdverbs(sentence, verb);
  const head = phraseEnd(sentence, start);
  if (head === null || /^(and|or|of|,)$/.test(wordAt(sentence, head + 1))) return null;
  const person = personAt(sentence, head);
  return person && { head, person };
}
