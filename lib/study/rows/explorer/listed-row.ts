import type { Language } from "../../../text/languages.ts";
import { splitWords, textsOf } from "../../../text/words.ts";
import type { Entry } from "./entry.ts";
import type { ExplorerRow, Form } from "./file.ts";
import type { Certainty } from "./selection.ts";

/** A noisy sentence, cut at its error. Nothing is wrong where a word is missing. */
export interface Excerpt {
  before: string;
  wrong: string;
  after: string;
}

/** What a table shows of one error word. */
export interface ListedRow
  extends
    Pick<ExplorerRow, "line" | "clean" | "noisy" | "type" | "kind" | "word" | "replacement">,
    Pick<ExplorerRow, "cleanText" | "controlText" | "noisySubwords">,
    Pick<ExplorerRow[Form], "distance" | "control" | "robustnessHeads"> {
  certainty: Certainty;
  damage?: number;
  excerpt: Excerpt;
}

/** Of a longer start only so many words are kept, so that the error is in view in a narrow cell. */
const WORDS_BEFORE = 7;

export function excerptOf(
  { noisy, kind, word, noisyText }: Pick<ExplorerRow, "noisy" | "kind" | "word" | "noisyText">,
  language?: Language,
): Excerpt {
  const words = splitWords(noisy, language);
  const length = splitWords(noisyText, language).length;
  const spells = (first: number): boolean => textsOf(words.slice(first, first + length)).join(" ") === noisyText;
  // The word that is measured ends a moved run. It follows extra words, unless they end the sentence.
  const starts = kind === "extra" ? [word - length, word + 1] : [word - length + 1];
  const first = (length > 0 ? starts.find(spells) : undefined) ?? word;
  const start = words[first]?.start ?? noisy.length;
  const end = length > 0 ? (words[first + length - 1]?.end ?? noisy.length) : start;
  const from = first > WORDS_BEFORE + 2 ? (words[first - WORDS_BEFORE]?.start ?? 0) : 0;
  return {
    before: (from > 0 ? "… " : "") + noisy.slice(from, start),
    wrong: noisy.slice(start, end),
    after: noisy.slice(end),
  };
}

export function listedRow({ row, certainty }: Entry, form: Form, language?: Language): ListedRow {
  const { line, clean, noisy, type, kind, word, replacement, cleanText, controlText, noisySubwords } = row;
  const { distance, control, robustnessHeads } = row[form];
  return {
    ...{ line, clean, noisy, type, kind, word, replacement, cleanText, controlText, noisySubwords },
    ...{ distance, control, robustnessHeads },
    certainty,
    damage: row.damage?.error,
    excerpt: excerptOf(row, language),
  };
}
