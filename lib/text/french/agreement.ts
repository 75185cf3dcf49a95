import type { Replacement, VerbErrors } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { finiteReadings, type Person, verbsOf } from "./conjugation.ts";
import { hasTag, keepsElision, skip, wordAt } from "./context.ts";
import { opensPhrase } from "./noun-phrase.ts";
import type { Tense } from "./verb-families.ts";
import { beforeClitics, finiteVerbAt, infinitiveAt, readingsAt } from "./verb-phrase.ts";

/** By person, those that learners put for it, the commonest first. */
const MISTAKEN_PERSONS: readonly (readonly Person[])[] = [[2, 1, 5], [2], [5, 1], [5, 4, 2], [5, 3, 2], [2, 3]];

/** A subject with one of these may take either number: "une foule de gens arrive", or "arrivent". */
const EITHER_NUMBER = wordSet(`
  % ainsi bande centaine comme dizaine douzaine ensemble foule groupe infinité majorité millier million milliard minorité
  moitié multitude ni nombre ou partie plupart poignée pourcentage quantité quart quinzaine reste série tiers total
  totalité trentaine vingtaine`);

/** "Que" after them is followed by the subjunctive, which has no other tense in use. */
const BEFORE_SUBJUNCTIVE = wordSet(`
  afin avant bien ce condition essentiel important moins nécessaire normal peur possible pour quel quelle quoi sans temps
  aimer attendre craindre demander douter éviter exiger falloir préférer regretter souhaiter vouloir`);

function wrongForms(sentence: Sentence, word: number): Replacement[] {
  const finite = finiteVerbAt(sentence, word);
  if (!finite) return [];
  const [before, clean] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  // "C'sont" would be an error of elision too. Only être changes its first sound.
  const forms = MISTAKEN_PERSONS[finite.person]
    .flatMap((person) => finite.verb.finite[finite.tense][person] ?? [])
    .filter((form) => form !== clean && (form[0] === clean[0] || keepsElision(before, form)));
  return [...new Set(forms)].map((text, rank) => ({ text, weight: Number(rank === 0) }));
}

function covers(sentence: Sentence, word: number, noisy: string): boolean {
  const clean = wordAt(sentence, word);
  if (noisy === clean || readingsAt(sentence, word).length === 0) return false;
  return verbsOf(clean, sentence.lexicon).some((verb) => {
    const tenses = finiteReadings(verb, clean).map(({ tense }) => tense);
    return finiteReadings(verb, noisy).some(({ tense }) => tenses.includes(tense));
  });
}

/** Whether "qui" has only one noun to refer to: not so in "la sœur des voisins qui…". */
function hasOneAntecedent(sentence: Sentence, qui: number): boolean {
  if (/^(ce|celui|celle|ceux|celles)$/.test(wordAt(sentence, qui - 1))) return !hasTag(sentence, qui - 2, "ADP");
  const start = skip(sentence, qui - 1, -1, (word) => hasTag(sentence, word, "NOUN", "ADJ"));
  return opensPhrase(sentence, start) && (start === 0 || hasTag(sentence, start - 1, "VERB", "AUX", "SCONJ"));
}

/** Whether a subject that is no personal pronoun allows only one number. */
function hasPlainSubject(sentence: Sentence, word: number): boolean {
  const before = beforeClitics(sentence, word);
  const earlier = Array.from({ length: before + 1 }, (_, index) => wordAt(sentence, index));
  if (earlier[before] === "qui") return hasOneAntecedent(sentence, before);
  // "Ce sera eux" and "ce seront eux" are both right.
  if (earlier[before] === "ce" || earlier.some((text) => EITHER_NUMBER.has(text))) return false;
  // A second verb may be read as sharing another subject.
  if (hasTag(sentence, before, "CCONJ")) return !earlier.some((text) => /^(qui|que|qu'|dont|où)$/.test(text));
  return true;
}

function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  const finite = finiteVerbAt(sentence, word);
  if (!finite || !covers(sentence, word, noisy)) return false;
  const persons = verbsOf(noisy, sentence.lexicon).flatMap((verb) =>
    verb.infinitive === finite.verb.infinitive ? finiteReadings(verb, noisy).map(({ person }) => person) : [],
  );
  if (persons.length === 0 || persons.includes(finite.person)) return false;
  const isThird = persons.includes(2) || persons.includes(5);
  if (finite.pronoun === null) return hasPlainSubject(sentence, word) || !isThird;
  // In "Paul et elle partent" or "ceux qui vous parlez", the pronoun need not be the whole subject.
  const isAlone = !/^(qui|et|ou)$/.test(wordAt(sentence, finite.pronoun - 1));
  return isAlone || !/^(elle|nous|vous)$/.test(wordAt(sentence, finite.pronoun));
}

function formAt(sentence: Sentence, word: number): string | null {
  const [reading] = readingsAt(sentence, word);
  if (!reading) return null;
  return reading.person < 3 ? "singular" : "plural";
}

/** The tenses that the clause allows. */
function tensesAt(sentence: Sentence, word: number): Tense[] {
  const opensClause = (index: number): boolean => /^(que|qu'|si|s'|qui|,)$/.test(wordAt(sentence, index));
  const start = skip(sentence, beforeClitics(sentence, word), -1, (index) => !opensClause(index));
  const conjunction = wordAt(sentence, start);
  if (/^(si|s')$/.test(conjunction)) return ["imperfect", "present"];
  const trigger = skip(sentence, start - 1, -1, (index) => /^(pas|plus)$/.test(wordAt(sentence, index)));
  const isSubjunctive =
    /^qu[e']$/.test(conjunction) &&
    readingsAt(sentence, word).some(({ tense }) => tense === "subjunctive") &&
    BEFORE_SUBJUNCTIVE.has(infinitiveAt(sentence, trigger) || wordAt(sentence, trigger));
  return isSubjunctive ? [] : ["imperfect", "future", "conditional", "present"];
}

function controls(sentence: Sentence, word: number): string[] {
  const finite = finiteVerbAt(sentence, word);
  if (!finite || finite.tense === "subjunctive") return [];
  const [before, clean] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  // "Il y a deux ans" is a set phrase.
  if (before === "y" && clean === "a" && hasTag(sentence, word + 1, "NUM")) return [];
  return tensesAt(sentence, word)
    .flatMap((tense) => finite.verb.finite[tense][finite.person] ?? [])
    .filter((form) => form !== clean && (form[0] === clean[0] || keepsElision(before, form)));
}

export const agreement: VerbErrors = {
  lacking: "conjugated verb with a subject before it",
  wrongForms,
  covers,
  isSure,
  formAt,
  controls,
};
