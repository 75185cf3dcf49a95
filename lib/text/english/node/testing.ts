import { readFileSync } from "node:fs";
import { type Sentence, tagSentence } from "../../sentence.ts";
import { parseTagger, type Tagger } from "../../tagger/tagger.ts";

export const tagger: Tagger = parseTagger(JSON.parse(readFileSync("public/taggers/en.json", "utf8")));

/** A sentence, and the index of its word that has a * before it. */
export function marked(text: string): [Sentence, number] {
  const sentence = tagSentence(text.replace("*", ""), tagger);
  return [sentence, sentence.words.findIndex(({ start }) => start === text.indexOf("*"))];
}
