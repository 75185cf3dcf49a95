import type { Replacement, VerbErrors } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { type Verb, verbsOf } from "./conjugation.ts";
import { beforeAdverbs, hasTag, wordAt } from "./context.ts";
import { governorOf } from "./governor.ts";
import { type Person, subjectOf } from "./subject.ts";
import { verbsLike } from "./verb-controls.ts";
import { SUBJECT_PRONOUNS } from "./words.ts";

/** A verb's forms in one tense, by its subject. */
type Tense = Record<Person, string>;

const PERSONS: readonly Person[] = ["singular", "plural", "i"];

const tense = (singular: string, plural: string, i: string = plural): Tense => ({ singular, plural, i });

/** Each present, then its past. */
const AUXILIARIES: readonly (readonly [Tense, Tense])[] = [
  [tense("is", "are", "am"), tense("was", "were", "was")],
  [tense("isn't", "aren't"), tense("wasn't", "weren't", "wasn't")],
  [tense("has", "have"), tense("had", "had")],
  [tense("hasn't", "haven't"), tense("hadn't", "hadn't")],
  [tense("does", "do"), tense("did", "did")],
  [tense("doesn't", "don't"), tense("didn't", "didn't")],
];

const ALWAYS_FINITE = /^(am|is|are|was|were)(n't)?$/;
/** After these a verb may be subjunctive: "if he were", "asks that she leave". */
const UNREAL = /^(if|wish\w*|though|suppose|unless|imagine|rather)$/;
const MANDATIVE =
  /^(ask|demand|essential|important|insist|lest|necessary|order|propos|recommend|request|requir|suggest|urg|vital)/;

const has = (forms: Tense, word: string): boolean => PERSONS.some((person) => forms[person] === word);

function tensesOf({ base: [base], third: [third], past: [past] }: Verb): readonly [Tense, Tense] {
  return [tense(third, base), tense(past, past)];
}

/** The tense that the word is in, then the other. Null unless it is a form that shows agreement. */
function tensesAt(sentence: Sentence, word: number): readonly [Tense, Tense] | null {
  const text = wordAt(sentence, word);
  if (!hasTag(sentence, word, "VERB", "AUX") || text === "be") return null;
  const verbs = [...AUXILIARIES, ...verbsOf(text, sentence.lexicon).map(tensesOf)];
  const [present, past] = verbs.find((tenses) => tenses.some((forms) => has(forms, text))) ?? [];
  if (!present || !past) return null;
  if (has(present, text)) return [present, past];
  return past.singular === past.plural ? null : [past, present];
}

/** Leaves out imperatives, and the second verb of "to eat and drink". */
function isFinitePlace(sentence: Sentence, word: number): boolean {
  if (ALWAYS_FINITE.test(wordAt(sentence, word))) return true;
  if (governorOf(sentence, word)) return false;
  const before = beforeAdverbs(sentence, word);
  if (/^(me|him|her|us|them)$/.test(wordAt(sentence, before))) return false;
  const isInverted = hasTag(sentence, word, "AUX") && SUBJECT_PRONOUNS.has(wordAt(sentence, word + 1));
  return (
    isInverted || hasTag(sentence, before, "NOUN", "PROPN", "PRON", "NUM", "DET") || subjectOf(sentence, word) !== null
  );
}

/** As "put" is: "he put" has no error. */
function isPastToo(sentence: Sentence, text: string): boolean {
  return !ALWAYS_FINITE.test(text) && verbsOf(text, sentence.lexicon).some(({ past }) => past.includes(text));
}

function wrongForms(sentence: Sentence, word: number): Replacement[] {
  const forms = tensesAt(sentence, word)?.[0];
  if (!forms || !isFinitePlace(sentence, word) || isPastToo(sentence, forms.plural)) return [];
  const text = wordAt(sentence, word);
  return [...new Set([forms.singular, forms.plural])]
    .filter((form) => form !== text)
    .map((form) => ({ text: form, weight: 1 }));
}

function covers(sentence: Sentence, word: number, noisy: string): boolean {
  const text = wordAt(sentence, word);
  const forms = tensesAt(sentence, word)?.[0];
  if (!forms || noisy === text || !has(forms, noisy)) return false;
  return ALWAYS_FINITE.test(text) || governorOf(sentence, word) === null;
}

function comesAfter(sentence: Sentence, word: number, pattern: RegExp): boolean {
  return sentence.words.some((_, index) => index < word && pattern.test(wordAt(sentence, index)));
}

function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  if (!covers(sentence, word, noisy)) return false;
  const [forms] = tensesAt(sentence, word)!;
  const subject = subjectOf(sentence, word);
  // A subject that the correct verb does not agree with was misread.
  if (!subject || forms[subject.person] !== wordAt(sentence, word) || isPastToo(sentence, noisy)) return false;
  if (/^(was|were)/.test(noisy) && ALWAYS_FINITE.test(noisy))
    return subject.person === "plural" || !comesAfter(sentence, word, UNREAL);
  return ALWAYS_FINITE.test(noisy) || noisy !== forms.plural || !comesAfter(sentence, word, MANDATIVE);
}

function formAt(sentence: Sentence, word: number): string | null {
  const forms = tensesAt(sentence, word)?.[0];
  if (!forms || !isFinitePlace(sentence, word)) return null;
  return wordAt(sentence, word) === forms.plural ? "plural" : "singular";
}

/** The other tense is nearest, since it too changes only the verb's ending. */
function controls(sentence: Sentence, word: number): string[] {
  const tenses = tensesAt(sentence, word);
  if (!tenses || wrongForms(sentence, word).length === 0) return [];
  const [own, other] = tenses;
  const text = wordAt(sentence, word);
  const isFirstPerson = [beforeAdverbs(sentence, word), word + 1].some((index) => wordAt(sentence, index) === "i");
  const person = isFirstPerson && own.i === text ? "i" : PERSONS.find((candidate) => own[candidate] === text)!;
  const isSubjunctive = /^were/.test(text) && comesAfter(sentence, word, UNREAL);
  // There is no "amn't".
  const hasOtherTense = !isSubjunctive && !(person === "i" && other.i === "aren't");
  const others =
    isSubjunctive || text.endsWith("n't") ? [] : verbsLike(sentence, word, person === "singular" ? "third" : "base");
  return hasOtherTense ? [other[person], ...others] : others;
}

export const agreement: VerbErrors = {
  lacking: "verb that agrees with its subject, such as is, has or walks,",
  wrongForms,
  covers,
  isSure,
  formAt,
  controls,
};
