// Conjugates by endings, and asks the tagger's lexicon which verbs exist: the Lefff is too large to load on every key.
import { mapValues } from "../../base/arrays.ts";
import { wordSet } from "../spelling.ts";
import type { Lexicon } from "../tagger/lexicon.ts";
import { type Conjugation, FAMILIES, type Tense, TENSES } from "./verb-families.ts";

/** From 0 for "je" to 5 for "ils". */
export type Person = 0 | 1 | 2 | 3 | 4 | 5;
const PERSONS: readonly Person[] = [0, 1, 2, 3, 4, 5];

export interface FiniteReading {
  tense: Tense;
  person: Person;
}

export type NonFinite = "infinitive" | "participle" | "gerund";

/** The lexicon lists their forms as auxiliaries, with no readings. */
export const AUXILIARIES = wordSet("être avoir");

/** They end like a family, and depart from it in forms that the lexicon cannot check. */
const STRAYS = /^(.*pourvoir|ensuivre|paître|prévaloir|redire|ressortir|saillir)$/;

function participlesOf({ participle }: Conjugation): string[] {
  const stem = participle.replace("û", "u");
  return [participle, `${stem}e`, `${stem}es`, stem.replace(/s?$/, "s")];
}

function formsOf(verb: Conjugation): string[] {
  const finite = Object.values(verb.finite).flatMap((forms) => forms.filter((form) => form !== null));
  return [verb.infinitive, verb.gerund, ...participlesOf(verb), ...finite];
}

/** By the ending of a form, those of the infinitives that it may come from. */
const INFINITIVES = new Map<string, Set<string>>();
for (const family of FAMILIES) {
  for (const form of formsOf(family))
    INFINITIVES.set(form, (INFINITIVES.get(form) ?? new Set()).add(family.infinitive));
}

function hasReading(lexicon: Lexicon, word: string, reading: "b" | "z" | "k"): boolean {
  const entry = lexicon.get(word) ?? "";
  // "Entre" and "contre" are listed as prepositions.
  return entry === "ADP" || entry.split(":")[0].includes(reading);
}

/** Null if the lexicon knows no such verb. */
export function conjugate(infinitive: string, lexicon: Lexicon): Conjugation | null {
  if (STRAYS.test(infinitive)) return null;
  for (const family of FAMILIES) {
    if (!infinitive.endsWith(family.infinitive)) continue;
    const stem = infinitive.slice(0, -family.infinitive.length);
    const { present } = family.finite;
    const exists =
      AUXILIARIES.has(infinitive) ||
      (hasReading(lexicon, stem + present[2], "z") &&
        hasReading(lexicon, stem + present[5], "b") &&
        hasReading(lexicon, stem + family.participle, "k"));
    if (!exists) continue;
    const finite = mapValues(family.finite, (endings) => endings.map((ending) => ending && stem + ending));
    return { infinitive, participle: stem + family.participle, gerund: stem + family.gerund, finite };
  }
  return null;
}

export function finiteReadings({ finite }: Conjugation, word: string): FiniteReading[] {
  return TENSES.flatMap((tense) =>
    PERSONS.filter((person) => finite[tense][person] === word).map((person) => ({ tense, person })),
  );
}

export function nonFiniteForm(verb: Conjugation, word: string): NonFinite | null {
  if (word === verb.infinitive) return "infinitive";
  if (word === verb.gerund) return "gerund";
  return participlesOf(verb).includes(word) ? "participle" : null;
}

/** "Il paie" is as right as the lexicon's "il paye". */
function spellingsOf(verb: Conjugation): Conjugation[] {
  if (!verb.infinitive.endsWith("ayer")) return [verb];
  const withI = (form: string | null): string | null => form && form.replace(/ay(?=e(s|nt|r.+)?$)/, "ai");
  return [{ ...verb, finite: mapValues(verb.finite, (forms) => forms.map(withI)) }, verb];
}

/** The verbs that have this form, the likeliest first: "suis" is from être before it is from suivre. */
export function verbsOf(word: string, lexicon: Lexicon): Conjugation[] {
  const infinitives = new Set<string>();
  for (let cut = 0; cut < word.length; cut++) {
    for (const ending of INFINITIVES.get(word.slice(cut)) ?? []) infinitives.add(word.slice(0, cut) + ending);
  }
  const rarity = (verb: Conjugation): number => {
    if (AUXILIARIES.has(verb.infinitive)) return 0;
    const isLiterary = finiteReadings(verb, word)[0]?.tense === "past";
    // The lexicon has an infinitive only if the tagger's treebank does.
    return 1 + 4 * Number(!lexicon.has(verb.infinitive)) + 2 * Number(isLiterary) + Number(/er$/.test(verb.infinitive));
  };
  return [...infinitives]
    .flatMap((infinitive) => conjugate(infinitive, lexicon) ?? [])
    .flatMap(spellingsOf)
    .filter((verb) => formsOf(verb).includes(word))
    .sort((a, b) => rarity(a) - rarity(b));
}
