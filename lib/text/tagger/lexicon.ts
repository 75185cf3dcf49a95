import type { Tag, TaggedWords } from "../tags.ts";
import { spellingOf } from "./features.ts";

/**
 * What a lower-case word can be. A function word's entry is its tag. Another's is its readings, a colon, and how likely
 * it is to be a verb, from 0 to 4, then any letter for its commonest class: "stops" is "pz:3v". The readings are n (noun),
 * p (plural), b (the verb of a plural subject), z (of a singular one), d (past), k (participle), g (gerund),
 * i (an infinitive unlike b), a (adjective) and r (adverb).
 */
export type Lexicon = ReadonlyMap<string, string>;

/** By entry, its words with spaces between. */
export type StoredLexicon = Record<string, string>;

/** Words whose tags are known in part. */
export interface PartlyTagged {
  words: string[];
  tags: (Tag | null)[];
}

/** What a dictionary adds to a treebank. */
export interface Dictionary {
  credit: string;
  lexicon: Lexicon;
  sentences: PartlyTagged[];
}

const OPEN_CLASSES: readonly Tag[] = ["NOUN", "PROPN", "VERB", "ADJ", "X"];
const LEAST_SIGHTINGS = 10;

export function storeLexicon(lexicon: Lexicon): StoredLexicon {
  const stored: StoredLexicon = {};
  for (const word of [...lexicon.keys()].sort()) {
    const entry = lexicon.get(word)!;
    stored[entry] = entry in stored ? `${stored[entry]} ${word}` : word;
  }
  return stored;
}

export function readLexicon(stored: StoredLexicon): Lexicon {
  const lexicon = new Map<string, string>();
  for (const [entry, words] of Object.entries(stored)) for (const word of words.split(" ")) lexicon.set(word, entry);
  return lexicon;
}

/** The common words that are seldom a noun, verb or adjective, each with its commonest tag. */
export function functionWordsOf(sentences: TaggedWords[]): Lexicon {
  const counts = new Map<string, Map<Tag, number>>();
  for (const { words, tags } of sentences) {
    words.forEach((word, index) => {
      const { lower } = spellingOf(word);
      const ofWord = counts.get(lower) ?? new Map<Tag, number>();
      counts.set(lower, ofWord.set(tags[index], (ofWord.get(tags[index]) ?? 0) + 1));
    });
  }
  const lexicon = new Map<string, string>();
  for (const [word, ofWord] of counts) {
    const [[tag, count]] = [...ofWord].sort((a, b) => b[1] - a[1]);
    const open = OPEN_CLASSES.reduce((sum, other) => sum + (ofWord.get(other) ?? 0), 0);
    const isClosed = tag === "AUX" || (!OPEN_CLASSES.includes(tag) && open < count / 4);
    if (isClosed && count >= LEAST_SIGHTINGS && !word.includes(" ")) lexicon.set(word, tag);
  }
  return lexicon;
}
