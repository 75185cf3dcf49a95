import pluralize from "pluralize";
import type { NounForm } from "../grammar.ts";
import { irregularForms } from "../irregular-nouns.ts";
import { ABBREVIATIONS, FUNCTION_WORDS, INVARIANT_NOUNS, IRREGULAR_NOUNS, PLURALS_IN_ICS } from "./nouns.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

const IRREGULAR = irregularForms(IRREGULAR_NOUNS);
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
