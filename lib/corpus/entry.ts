import { UserError } from "../base/errors.ts";
import type { Span } from "../text/align.ts";
import type { Language } from "../text/languages.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import type { Tagger } from "../text/tagger/tagger.ts";
import type { Tag, TaggedWords } from "../text/tags.ts";

/** Those that a user may have to name. A table is TSV, CSV, Excel, JSON Lines, TMX or CLAMS, which its content tells apart. */
export const CORPUS_FORMATS = ["text", "table", "conllu", "m2"] as const;

export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

export interface ReadOptions {
  /** Left out, it follows from the extension, or else from the content. */
  format?: CorpusFormat;
  /** Whose corrections to take from an M2 file. Left out, those of the file's lowest-numbered annotator. */
  annotator?: number;
  /**
   * A table's columns, by name or by number from 1: the sentences alone, or clean, noisy, and then any type and control.
   * "" leaves the type or the control out. Left out, they follow from the header, or else from the cells.
   */
  columns?: string[];
  /**
   * The language that it should be in. It also says where words end, and so what gold tags and edits count. Left out,
   * words end as in English, and the language is checked when a study begins.
   */
  language?: Language;
  /** The types that were asked for. A pair of BLiMP whose set is among them has that type, and not its linguistics term. */
  types?: readonly string[];
  /** Takes the text whatever language it seems to be in. */
  anyLanguage?: boolean;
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
  /** The file's own name for the error's type. */
  type?: string;
  /** From a table's `control` column: a grammatical word to put in the error's place, or a whole sentence that has one. */
  control?: string;
  edits?: Edit[];
  /** The set of BLiMP or CLAMS that it is from. */
  set?: string;
}

/** A correction that the file marks. Its noisy words are none where words are missing. */
export interface Edit extends Span {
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

/** `reference` is its translation, if the corpus came with references. */
export type ReferencedEntry = CorpusEntry & { reference?: string };

export type UsableEntry = Exclude<ReferencedEntry, { kind: "skipped" }>;

export function checkReference({ reference }: UsableEntry): void {
  if (reference === "") throw new UserError("Its reference is blank.");
}

export function cleanTextOf(entry: UsableEntry): string {
  return entry.kind === "pair" ? entry.clean : entry.text;
}

/** With the corpus's own tags, if it has any. */
export function cleanSentence(entry: UsableEntry, tagger: Tagger): Sentence {
  const clean = tagSentence(cleanTextOf(entry), tagger);
  return entry.kind === "sentence" && entry.tags ? { ...clean, tags: entry.tags } : clean;
}
