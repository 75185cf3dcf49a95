import { type Tag, TAGS } from "../tags.ts";

// A tagger file stores these numbers, so any change here needs a new file version and new weights.

/** A word's inflection, if it is a noun, pronoun or verb. */
export const FORM = { plain: 0, plural: 1, past: 2, gerund: 3 } as const;

/** How far the clause has got. */
const PHASE = { subject: 0, modifier: 1, relative: 2, afterRelative: 3, predicate: 4, inverted: 5, nextSubject: 6 };
const NUMBER = { unknown: 0, singular: 1, plural: 2 };

/** What a word leaves in the history, beside its tag. */
export interface Trace {
  nounForm: number;
  verbForm: number;
  isRelative: boolean;
  isComma: boolean;
}

/** What the tagger remembers of its choices so far. */
export interface History {
  /** Indexes in TAGS, or its length before the first word. */
  last: number;
  beforeLast: number;
  form: number;
  phase: number;
  /** The subject's. */
  number: number;
}

export const START: History = { last: TAGS.length, beforeLast: TAGS.length, form: 0, phase: 0, number: 0 };

/** The parts of a history that a feature can depend on, as indexes in `viewsOf`. */
export const VIEW = { tag: 0, inflected: 1, twoTags: 2, clause: 3, clauseAndTag: 4, all: 5 } as const;

export function viewsOf({ last, beforeLast, form, phase, number }: History): number[] {
  const inflected = 4 * last + form;
  const clause = 3 * phase + number;
  const clauseAndTag = 21 * inflected + clause;
  return [last, inflected, 18 * beforeLast + last, clause, clauseAndTag, 18 * clauseAndTag + beforeLast];
}

export function advance(history: History, index: number, trace: Trace): History {
  const tag = TAGS[index];
  const form = isVerb(tag) ? trace.verbForm : isNominal(tag) ? trace.nounForm : FORM.plain;
  const [phase, number] = clauseAfter(history, tag, form, trace);
  return { last: index, beforeLast: history.last, form, phase, number };
}

function isVerb(tag: Tag): boolean {
  return tag === "VERB" || tag === "AUX";
}

function isNominal(tag: Tag): boolean {
  return tag === "NOUN" || tag === "PROPN" || tag === "PRON";
}

/** A rough reading of the clause: enough to know whether its verb is still to come, and what that must agree with. */
function clauseAfter(history: History, tag: Tag, form: number, trace: Trace): [phase: number, number: number] {
  const { phase, number } = history;
  const hasSubject = number !== NUMBER.unknown;
  const isBeforeVerb = phase === PHASE.subject || phase === PHASE.modifier;

  if (tag === "SCONJ" || trace.isComma) {
    const hadVerb = phase === PHASE.predicate || phase === PHASE.nextSubject;
    return [hadVerb ? PHASE.nextSubject : PHASE.subject, NUMBER.unknown];
  }
  if (isVerb(tag)) return [phaseAfterVerb(history, tag, form), number];
  if (tag === "PRON" && trace.isRelative && hasSubject && isBeforeVerb) return [PHASE.relative, number];
  if (isNominal(tag) && (phase === PHASE.subject || phase === PHASE.nextSubject || phase === PHASE.inverted)) {
    return [phase, form === FORM.plural ? NUMBER.plural : NUMBER.singular];
  }
  if (phase === PHASE.subject && hasSubject) {
    if (tag === "ADP") return [PHASE.modifier, number];
    if (tag === "CCONJ") return [PHASE.modifier, NUMBER.plural];
  }
  return [phase, number];
}

function phaseAfterVerb({ phase, number, last }: History, tag: Tag, form: number): number {
  const previous = TAGS[last];
  const hasSubject = number !== NUMBER.unknown;
  if (phase === PHASE.relative) return PHASE.afterRelative;
  if (phase === PHASE.afterRelative && (previous === "AUX" || previous === "PART")) return phase;
  if (phase === PHASE.subject && !hasSubject && tag === "AUX") return PHASE.inverted;
  if (form !== FORM.gerund || phase === PHASE.inverted) return PHASE.predicate;
  return phase === PHASE.subject && hasSubject ? PHASE.modifier : phase;
}
