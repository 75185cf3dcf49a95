import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import type { VerbForm } from "./conjugation.ts";
import { beforeAdverbs, hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { phraseStart } from "./noun-phrase.ts";
import { MODALS, SUBJECT_PRONOUNS } from "./words.ts";

/** By kind of governor, the forms that a verb may have after it. */
const FORMS_AFTER = {
  modal: ["base"],
  do: ["base"],
  to: ["base"],
  let: ["base"],
  have: ["participle"],
  be: ["gerund", "participle"],
  /** The "'d" of "had" or "would". */
  "'d": ["base", "participle"],
  preposition: ["gerund"],
  enjoy: ["gerund"],
} satisfies Record<string, VerbForm[]>;

export type GovernorKind = keyof typeof FORMS_AFTER;

/** The word that decides a verb's form, as "has" does in "has not yet eaten". */
export interface Governor {
  kind: GovernorKind;
  index: number;
  forms: readonly VerbForm[];
}

const GERUND_PREPOSITIONS = wordSet(`
  about after against at before by despite for from in into of on through to while with without`);
const GERUND_TAKERS = wordSet("avoid consider enjoy finish imagine keep mind practise quit risk stop");
const CAUSATIVES = wordSet("help let make");

/** Reads only the tags and the words before the verb, so the answer is the same whatever form the verb has. */
export function governorOf(sentence: Sentence, verb: number): Governor | null {
  const before = beforeAdverbs(sentence, verb);
  const index = acrossSubject(sentence, before) ?? before;
  const kind = index < before && hasTag(sentence, index, "VERB") ? "let" : kindOf(sentence, index);
  return kind && { kind, index, forms: FORMS_AFTER[kind] };
}

function kindOf(sentence: Sentence, index: number): GovernorKind | null {
  const word = wordAt(sentence, index);
  if (word === "to" && hasTag(sentence, index, "PART")) return "to";
  if (GERUND_PREPOSITIONS.has(word) && hasTag(sentence, index, "ADP", "SCONJ")) return "preposition";
  if (word === "let's" || /'ll$/.test(word)) return "modal";
  if (/'d$/.test(word)) return "'d";
  if (/'ve$/.test(word)) return "have";
  if (/'(m|re)$|^(he|she|it|that|who|what)'s$/.test(word)) return "be";
  if (hasTag(sentence, index, "VERB")) return GERUND_TAKERS.has(lemmaAt(sentence, index)) ? "enjoy" : null;
  if (!hasTag(sentence, index, "AUX")) return null;
  if (MODALS.has(word)) return "modal";
  if (/^(do|does|did)(n't)?$/.test(word)) return "do";
  if (/^(have|has|had|having)(n't)?$/.test(word)) return "have";
  return /^(am|is|are|was|were|be|been|being)(n't)?$/.test(word) ? "be" : null;
}

/** The verb before the phrase that ends at `last`, in "did the dog bark" and "let the dog bark". */
function acrossSubject(sentence: Sentence, last: number): number | null {
  if (!hasTag(sentence, last, "NOUN", "PROPN", "PRON") || /'|^(who|which|that)$/.test(wordAt(sentence, last)))
    return null;
  const before = (hasTag(sentence, last, "PRON") ? last : phraseStart(sentence, last)) - 1;
  if (hasTag(sentence, before, "VERB")) {
    const isSubject = SUBJECT_PRONOUNS.has(wordAt(sentence, last)) && !/^(it|you)$/.test(wordAt(sentence, last));
    return CAUSATIVES.has(lemmaAt(sentence, before)) && !isSubject ? before : null;
  }
  const isQuestion = sentence.words.slice(last).some(({ text }) => text === "?");
  const opensClause = isPause(sentence, before - 1) || /^(wh|how$|nor$|["“]$)/.test(wordAt(sentence, before - 1));
  return hasTag(sentence, before, "AUX") && (opensClause || isQuestion) ? before : null;
}
