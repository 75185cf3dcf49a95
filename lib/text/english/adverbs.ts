import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { hasTag, wordAt } from "./context.ts";

/** Their usual place is before the main verb. */
export const MID_ADVERBS = wordSet(`
  already also always ever finally frequently never normally often probably rarely recently seldom sometimes soon still
  usually`);

/** They can modify a noun phrase or an adjective, and so stand almost anywhere. */
const ROAMING = wordSet(`
  approximately completely early entirely especially exactly extremely fairly largely likely mainly merely mostly nearly
  only particularly precisely primarily really relatively roughly simply slightly totally truly virtually`);

/** Such as "slowly". */
export function isMannerAdverb(sentence: Sentence, word: number): boolean {
  const text = wordAt(sentence, word);
  return hasTag(sentence, word, "ADV") && text.endsWith("ly") && !ROAMING.has(text) && !MID_ADVERBS.has(text);
}
