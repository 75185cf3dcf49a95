import type { Language } from "../text/languages.ts";
import type { Tag, TaggedWords } from "../text/tags.ts";

export const CORPUS_FORMATS = ["text", "table", "conllu", "m2"] as const;

export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

export interface ReadOptions {
  /** The file's name, for its extension and for messages. */
  name: string;
  /** Left out, it follows from the extension, or else from the content. */
  format?: CorpusFormat;
  /** Whose corrections to take from an M2 file. Left out, each sentence's lowest-numbered annotator's. */
  annotator?: number;
  /** Says where words end, and so what gold tags and edits count. Left out, English. */
  language?: Language;
}

/** A clean sentence. In every entry, `line` is the file's line on which it starts, from 1. */
export interface SentenceEntry {
  kind: "sentence";
  line: number;
  text: string;
  /** Gold tags, one for each of `splitWords(text, language)`. */
  tags?: Tag[];
  /** The gold tree: each word's head, or -1 for the root. */
  heads?: number[];
  /** The treebank's own tokens, which split "don't" in two. */
  tokens?: TaggedWords;
}

export interface PairEntry {
  kind: "pair";
  line: number;
  clean: string;
  noisy: string;
  /** One of our error types, or else the file's own name. */
  type?: string;
  /** From a table's `control` column: a grammatical word to put in the error's place, or a whole sentence that has one. */
  control?: string;
  edits?: Edit[];
}

/** A correction of the noisy words from `noisyWord` up to `noisyEnd`. They are equal where words are missing. */
export interface Edit {
  noisyWord: number;
  noisyEnd: number;
  type: string;
}

export interface SkippedEntry {
  kind: "skipped";
  line: number;
  /** A phrase to follow "line 12: ". */
  reason: string;
}

export type CorpusEntry = SentenceEntry | PairEntry | SkippedEntry;

export function skipped(line: number, reason: string): SkippedEntry {
  return { kind: "skipped", line, reason };
}
