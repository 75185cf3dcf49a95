import type { NounForm } from "../grammar.ts";
import { irregularForms } from "../irregular-nouns.ts";
import { plain } from "../spelling.ts";
import {
  FUNCTION_WORDS,
  INVARIANT_ENDING,
  INVARIANT_NOUNS,
  IRREGULAR_NOUNS,
  NOUNS_TAKING_X,
  PLURALS_LIKE_SINGULARS,
  REGULAR_IN_AL,
  UNCOUNTED,
} from "./nouns.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

const IRREGULAR = irregularForms(IRREGULAR_NOUNS);
const UNINFLECTED = [INVARIANT_NOUNS, UNCOUNTED, ARTICLES, PREPOSITIONS, FUNCTION_WORDS];

// Leaves out numerals and acronyms, and compounds, in which either part may take the plural.
const PLAIN_WORD = /^(?=\p{Script=Latin})\p{L}[a-zà-öø-ÿœ]+$/u;

/** A French noun in its other number, in lower case. Null where the form would not change. */
export function otherNumber(noun: string): NounForm | null {
  const lower = plain(noun);
  if (!PLAIN_WORD.test(noun.normalize("NFC")) || UNINFLECTED.some((words) => words.has(lower))) return null;

  const irregular = IRREGULAR.get(lower);
  if (irregular) return irregular;
  if (!/[sxz]$/.test(lower)) return { text: pluralOf(lower), number: "plural" };
  const singular = singularOf(lower);
  return singular && singular.length > 1 ? { text: singular, number: "singular" } : null;
}

function takesX(singular: string): boolean {
  return singular.endsWith("eau") || NOUNS_TAKING_X.has(singular);
}

function pluralOf(singular: string): string {
  if (takesX(singular)) return `${singular}x`;
  return singular.endsWith("al") && !REGULAR_IN_AL.has(singular) ? `${singular.slice(0, -1)}ux` : `${singular}s`;
}

function singularOf(plural: string): string | null {
  const shortened = plural.slice(0, -1);
  if (takesX(shortened) || PLURALS_LIKE_SINGULARS.has(plural)) return shortened;
  if (plural.endsWith("aux") && !/^(t|f|ch)aux$/.test(plural)) return `${plural.slice(0, -2)}l`;
  return INVARIANT_ENDING.test(plural) ? null : shortened;
}
