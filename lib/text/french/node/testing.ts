import { readFileSync } from "node:fs";
import { type Sentence, tagSentence } from "../../sentence.ts";
import { parseTagger, type Tagger } from "../../tagger/tagger.ts";

export const tagger: Tagger = parseTagger(JSON.parse(readFileSync("public/taggers/fr.json", "utf8")));

/** A tagged sentence, and the word that a star came before. */
export function starred(text: string): [Sentence, number] {
  const sentence = tagSentence(text.replace("*", ""), tagger);
  return [sentence, sentence.words.findIndex(({ start }) => start === text.indexOf("*"))];
}
