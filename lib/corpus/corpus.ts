import { checksum } from "../base/checksum.ts";
import type { CorpusEntry, PairEntry, ReferencedEntry } from "./entry.ts";
import { type CorpusLanguages, LanguageSample } from "./language-check.ts";
import type { Reading } from "./reading.ts";

/** The options that a study records, so that its corpus can be read again as it was. */
export interface ReadSettings {
  columns?: string[];
  /** The name of the file of corrections. */
  corrected?: string;
  anyLanguage?: true;
}

/** All that a study needs of a corpus. A program may make its own. */
export interface StudyCorpus {
  name: string;
  /** Of its bytes; for several files, of one after another. */
  sha256: string;
  /** The entries that are not skipped. Left out, they are counted first. */
  count?: number;
  /** The file that gave every usable entry its `reference`, if one did. */
  reference?: { name: string; sha256: string };
  reading?: Reading;
  /** What `checkLanguages` goes by. */
  languages?: CorpusLanguages;
  readWith?: ReadSettings;
  /** Reads from the start at every call. */
  entries(): AsyncIterable<ReferencedEntry>;
}

/** One that was read from a file, of which all this is known. */
export interface Corpus extends Required<Omit<StudyCorpus, "reference">> {
  entries(): AsyncGenerator<CorpusEntry>;
}

/** A sentence, or a pair that brings its own errors. */
export type CorpusRow = string | Pick<PairEntry, "clean" | "noisy" | "type" | "control">;

/** Rows that a program holds, as a corpus. */
export async function corpusOfRows(rows: readonly CorpusRow[], anyLanguage = false): Promise<StudyCorpus> {
  const sample = new LanguageSample();
  rows.forEach((row, index) => sample.add(index + 1, typeof row === "string" ? row : row.clean));
  return {
    name: "the list",
    sha256: await checksum(new TextEncoder().encode(JSON.stringify(rows))),
    count: rows.length,
    ...(anyLanguage
      ? { readWith: { anyLanguage } }
      : { languages: { source: { name: "the list", lines: sample.lines } } }),
    async *entries() {
      for (const [index, row] of rows.entries()) {
        yield typeof row === "string"
          ? { kind: "sentence", line: index + 1, text: row }
          : { ...row, kind: "pair", line: index + 1 };
      }
    },
  };
}
