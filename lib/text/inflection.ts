import pluralize from "pluralize";
import { ABBREVIATIONS, INVARIANT_NOUNS, IRREGULAR_NOUNS, PLURALS_IN_ICS } from "./english-nouns.ts";
import { ARTICLES, FUNCTION_WORDS, PREPOSITIONS } from "./english-words.ts";

export type NounNumber = "singular" | "plural";

export interface NounForm {
  text: string;
  number: NounNumber;
}

const IRREGULAR = new Map<string, NounForm>(
  IRREGULAR_NOUNS.flatMap(([singular, plural]): [string, NounForm][] => [
    [singular, { text: plural, number: "plural" }],
    [plural, { text: singular, number: "singular" }],
  ]),
);
const UNINFLECTED = [INVARIANT_NOUNS, ABBREVIATIONS, ARTICLES, PREPOSITIONS, FUNCTION_WORDS];

// Leaves out numerals, possessives and acronyms, and compounds, whose tag is that of their first part.
const PLAIN_WORD = /^[A-Za-z][a-zà-öø-ÿ]+$/;

/** An English noun in its other number, in lower case. Null where the form would not change. */
export function otherNumber(noun: string): NounForm | null {
  const lower = noun.toLowerCase();
  if (!PLAIN_WORD.test(noun) || UNINFLECTED.some((words) => words.has(lower))) return null;
  if (/(ics|itis)$/.test(lower) && !PLURALS_IN_ICS.has(lower)) return null;

  const irregular = IRREGULAR.get(lower);
  if (irregular) return irregular;
  // The plural is tried first, since the singular rules would take the s off "basis".
  const plural = pluralize.plural(lower);
  if (plural !== lower) return { text: plural, number: "plural" };
  const singular = pluralize.singular(lower);
  return singular !== lower && singular.length > 1 ? { text: singular, number: "singular" } : null;
}

/** The number of `changed`, if it is `noun` in the other number. A mass noun's false plural ("advices") counts. */
export function numberAfterChange(noun: string, changed: string): NounNumber | null {
  const forward = otherNumber(noun);
  if (forward?.text === changed.toLowerCase()) return forward.number;
  const backward = otherNumber(changed);
  if (backward?.text !== noun.toLowerCase() || FUNCTION_WORDS.has(backward.text)) return null;
  return backward.number === "singular" ? "plural" : "singular";
}
