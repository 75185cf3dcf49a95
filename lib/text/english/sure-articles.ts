import type { Sentence } from "../sentence.ts";
import { adjectiveForms } from "./adjectives.ts";
import { hasTag, wordAt } from "./context.ts";
import { EITHER_NUMBER, MASS_NOUNS } from "./countability.ts";
import { headFrom, numberAt } from "./noun-phrase.ts";

/** Only where spelling leaves no doubt: both are said before "historic" and "herb", and "a" before "euro" and "one". */
const NEEDS_AN = /^(a|e(?![uw])|i|o(?!n[ce]|ne|ui)|u[mprg][^aeiou]|un[^ia]|hour|hon[eo](?!y|l)|heir)/;
const NEEDS_A =
  /^([b-df-gj-np-tv-z][a-z]|eu|uni[oqtvf]|us[eu]|h(?!abit|all[u]|er[beo]|eir|[iy][sp]|om[ai]|on|or|ot[e]|our|um[ab]|il)[a-z])/;

/** Whether "a" or "an" is the wrong one for the sound of this word. */
export function clashesInSound(sentence: Sentence, article: string, next: number): boolean {
  const text = sentence.words[next]?.text ?? "";
  // An abbreviation may be said letter by letter: "an FBI agent".
  if (/^.\p{Lu}/u.test(text)) return article === "a" && /^[AIO]/.test(text);
  return (article === "a" ? NEEDS_AN : NEEDS_A).test(wordAt(sentence, next));
}

export function isSuperlative(sentence: Sentence, index: number): boolean {
  const word = wordAt(sentence, index);
  return hasTag(sentence, index, "ADJ") && word.endsWith("st") && adjectiveForms(word).indexOf(word) > 0;
}

/** Whether the phrase that begins with this word can take neither "a" nor "an". */
export function refusesIndefinite(sentence: Sentence, first: number): boolean {
  const word = wordAt(sentence, first);
  // But "a best friend".
  if (word === "same" || (isSuperlative(sentence, first) && !/^(best|worst)$/.test(word))) return true;
  const head = headFrom(sentence, first);
  if (head === null || !hasTag(sentence, head, "NOUN")) return false;
  if (MASS_NOUNS.has(wordAt(sentence, head))) return word !== "little";
  // "A few days", "a hundred days" and "a good ten days" are right.
  const isAmount = (index: number): boolean =>
    /^(few|many|dozen|hundred|thousand|[mb]illion|couple)$/.test(wordAt(sentence, index)) ||
    (index > first && hasTag(sentence, index, "NUM"));
  const hasAmount = sentence.words.some((_, index) => index >= first && index < head && isAmount(index));
  const noun = wordAt(sentence, head);
  return numberAt(sentence, head) === "plural" && !hasAmount && !EITHER_NUMBER.has(noun) && noun !== "people";
}

export function isSureArticle(sentence: Sentence, word: number, noisy: string): boolean {
  const clean = wordAt(sentence, word);
  if (noisy === clean || !hasTag(sentence, word, "DET")) return false;
  if (noisy === "the") return wordAt(sentence, word - 1) === "such";
  if (noisy !== "a" && noisy !== "an") return false;
  const next = /^["“‘']$/.test(wordAt(sentence, word + 1)) ? word + 2 : word + 1;
  return clashesInSound(sentence, noisy, next) || (clean === "the" && refusesIndefinite(sentence, next));
}
