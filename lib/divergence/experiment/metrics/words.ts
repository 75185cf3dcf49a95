import { tokenize13a } from "../../../metrics/tokenize-13a.ts";

/** BLEU's tokens in lower case. Both apostrophes are one, and end a word, so that "l’eau" shares "eau" with "d'eau". */
export function metricWords(text: string): string[] {
  return tokenize13a(text.toLowerCase().replace(/['’]/g, "' "));
}
