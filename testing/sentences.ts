import { readFileSync } from "node:fs";
import { packagePath } from "../lib/node/home.ts";
import type { Language } from "../lib/text/languages.ts";
import { type Sentence, tagSentence } from "../lib/text/sentence.ts";
import { parseTagger, type Tagger } from "../lib/text/tagger/tagger.ts";

const taggers: Partial<Record<Language, Tagger>> = {};

/** The shipped one. */
export function taggerOf(language: Language): Tagger {
  const path = packagePath("public", "taggers", `${language}.json`);
  return (taggers[language] ??= parseTagger(JSON.parse(readFileSync(path, "utf8"))));
}

/** A sentence, and the index of its word that has a * before it. */
function markedIn(language: Language, text: string): [Sentence, number] {
  const sentence = tagSentence(text.replace("*", ""), taggerOf(language));
  return [sentence, sentence.words.findIndex(({ start }) => start === text.indexOf("*"))];
}

export const inEnglish = (text: string): [Sentence, number] => markedIn("en", text);
export const inFrench = (text: string): [Sentence, number] => markedIn("fr", text);
