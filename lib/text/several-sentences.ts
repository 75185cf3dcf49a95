import { wordSet } from "./spelling.ts";

/** Those that a name or a number usually follows. */
const ABBREVIATIONS = wordSet(`
  mr mrs ms messrs dr prof st mt ft sr jr gen col lt sgt capt cpl maj sen rep gov rev hon det supt vs cf al etc inc co corp
  ltd no fig vol mme mlle mm ste pr
`);

/** A word, the sign that ends a sentence, and a capital. An initial, or "U.S.", is no such word. */
const BREAK = /(?<![\p{L}\p{N}.])([\p{L}\p{N}]{2,40})["”’)]?\s?([.!?])(?:["”’)]|\s?»)?\s+["“‘«(]?\s?\p{Lu}/gu;

/** A hint if any of the texts holds more than one sentence, since a model that learned from single ones then invents text. */
export function severalSentencesHint(...texts: string[]): string[] {
  const breaks = texts.flatMap((text) => [...text.matchAll(BREAK)]);
  if (breaks.every(([, word, sign]) => sign === "." && ABBREVIATIONS.has(word.toLowerCase()))) return [];
  return ["This looks like several sentences. The model may then drop or invent text, so give it one at a time."];
}
