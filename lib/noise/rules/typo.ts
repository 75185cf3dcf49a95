import { distance } from "fastest-levenshtein";
import type { Replacement } from "../../text/grammar.ts";
import { GRAMMARS } from "../../text/grammars.ts";
import type { Sentence } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import type { DrawnRule, Swap } from "../error-rule.ts";
import { controlsOfWord, weightedSwaps } from "./shared/swaps.ts";

/** A slip in a shorter word too often makes another word, or a name. */
const FEWEST_LETTERS = 4;
const LETTERS = /^\p{L}\p{Ll}{2,}$/u;
/** Our lists lack many forms of the words that they have. */
const ENDING = /(?<=...)(e?s|x|e|ent|ly)$/;

/** Whether `text`, written for `word`, may be right as it is. */
function mayBeWord({ lexicon, language }: Sentence, word: string, text: string): boolean {
  const { withoutVariants } = GRAMMARS[language].spelling;
  if (lexicon.has(text) || lexicon.has(text.replace(ENDING, ""))) return true;
  return withoutVariants(text) === withoutVariants(word) || (text === `${word}s` && !word.endsWith("s"));
}

function keysBeside(letter: string, keyboard: readonly string[]): string[] {
  const row = keyboard.find((keys) => keys.includes(letter)) ?? "";
  return [-1, 1].flatMap((step) => row[row.indexOf(letter) + step] ?? []);
}

/** By their names. People seldom get the first letter wrong. */
function slipsOf(word: string, keyboard: readonly string[]): Record<string, string[]> {
  const atEach = (slip: (letter: string, rest: string) => string[]): string[] =>
    [...word.slice(1)].flatMap((letter, at) =>
      slip(letter, word.slice(at + 2)).map((end) => word.slice(0, at + 1) + end),
    );
  return {
    "swapped letters": atEach((letter, rest) => (rest ? [rest[0] + letter + rest.slice(1)] : [])),
    "dropped letter": atEach((_, rest) => (rest ? [rest] : [])),
    "doubled letter": atEach((letter, rest) => [letter + letter + rest]),
    "wrong key": atEach((letter, rest) => keysBeside(letter, keyboard).map((key) => key + rest)),
  };
}

/** Each way of going wrong is as likely as another, and a word's known misspellings as likely as all of them. */
function typosOf(sentence: Sentence, word: string): Replacement[] {
  const { keyboard, misspellings } = GRAMMARS[sentence.language].spelling;
  const shared = (texts: readonly string[], weight: number): Replacement[] =>
    texts.map((text) => ({ text, weight: weight / texts.length }));
  const slips = word.length < FEWEST_LETTERS ? [] : Object.values(slipsOf(word, keyboard));
  const isNew = (text: string): boolean => !mayBeWord(sentence, word, text);
  return [
    ...shared(misspellings(word), 1),
    ...slips.flatMap((texts) => shared([...new Set(texts)].filter(isNew), 1 / slips.length)),
  ];
}

/** A name can be spelt in any way. */
function canBeMisspelt({ words, tags }: Sentence, word: number): boolean {
  return !["PROPN", "X"].includes(tags[word]) && LETTERS.test(words[word].text.normalize("NFC"));
}

function isMisspelling({ words, language }: Sentence, { word, text }: Swap): boolean {
  return GRAMMARS[language].spelling.misspellings(plain(words[word].text)).includes(plain(text));
}

function slipName({ words, language }: Sentence, { word, text }: Swap): string | undefined {
  const slips = slipsOf(plain(words[word].text), GRAMMARS[language].spelling.keyboard);
  return Object.keys(slips).find((name) => slips[name].includes(plain(text)));
}

const sorted = (text: string): string => [...text].sort().join("");

function isNear(clean: string, noisy: string): boolean {
  const most = clean.length >= 9 ? 3 : clean.length >= 6 || sorted(clean) === sorted(noisy) ? 2 : 1;
  return /^\p{L}+$/u.test(noisy) && distance(clean, noisy) <= most;
}

export const typo: DrawnRule<Swap> = {
  kind: "replaced",
  needsNoContext: true,
  kindOf({ words, tags }, word) {
    const { text } = words[word];
    if (["PROPN", "X"].includes(tags[word]) || !/^\p{L}{2,}$/u.test(text.normalize("NFC"))) return null;
    // A long word is more often rare, and so split as a misspelt one is.
    return text.length < 7 ? "<short>" : "<long>";
  },
  nameOf: (sentence, swap) => (!isMisspelling(sentence, swap) && slipName(sentence, swap)) || "misspelling",
  controls: (sentence, { word }) => controlsOfWord(sentence, word),
  edits: (sentence, word) =>
    weightedSwaps(word, canBeMisspelt(sentence, word) ? typosOf(sentence, plain(sentence.words[word].text)) : []),
  hint: () => "No word of four letters or more, other than a name, in this sentence.",
  covers(sentence, swap) {
    const [clean, noisy] = [sentence.words[swap.word].text, swap.text].map(plain);
    if (!canBeMisspelt(sentence, swap.word)) return false;
    // A treebank has its writers' typos too, such as "teh".
    if (sentence.lexicon.get(noisy) === "" && clean.length === 3 && sorted(clean) === sorted(noisy)) return true;
    return isMisspelling(sentence, swap) || (!mayBeWord(sentence, clean, noisy) && isNear(clean, noisy));
  },
  // A short string, another first letter, or another form of a rare word may well be a word that our lists lack.
  isSure(sentence, swap) {
    const [clean, noisy] = [sentence.words[swap.word].text, swap.text].map(plain);
    if (isMisspelling(sentence, swap)) return true;
    const isExplained = sentence.lexicon.has(clean) || slipName(sentence, swap) !== undefined;
    return isExplained && clean[0] === noisy[0] && noisy.length > FEWEST_LETTERS;
  },
};
