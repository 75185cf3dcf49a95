import type { Alignment, Difference } from "./align.ts";
import { WORD_LISTS } from "./languages.ts";
import type { Sentence } from "./sentence.ts";
import { isElided, plain } from "./spelling.ts";
import type { Tag } from "./tags.ts";
import { inCaseOf, splitWords, textsOf } from "./words.ts";

/** One change to a sentence, at its word `word`. */
export type WordEdit =
  | { kind: "replaced"; word: number; text: string }
  | { kind: "missing"; word: number }
  /** `text` comes before the word. */
  | { kind: "extra"; word: number; text: string }
  /** `place` is the word's index afterwards. */
  | { kind: "moved"; word: number; place: number };

/** The words from `start` up to `end` give way to `texts`. */
interface Splice {
  start: number;
  end: number;
  texts: string[];
}

const isCapitalised = (text: string): boolean => /^\p{Lu}/u.test(text);

/** The capital stays at the sentence's start, and a name keeps its own. */
function reordered({ words, tags }: Pick<Sentence, "words" | "tags">, word: number, place: number): Splice {
  const [start, end] = [Math.min(word, place), Math.max(word, place) + 1];
  const texts = words.slice(start, end).map(({ text }) => text);
  const opens = start === 0 && isCapitalised(texts[0]);
  if (opens && tags[0] !== "PROPN" && !/^(I(['’]|$)|.\p{Lu})/u.test(texts[0])) texts[0] = texts[0].toLowerCase();
  texts.splice(place - start, 0, ...texts.splice(word - start, 1));
  if (opens) texts[0] = texts[0].charAt(0).toUpperCase() + texts[0].slice(1);
  return { start, end, texts };
}

export function spliceOf(sentence: Pick<Sentence, "words" | "tags">, edit: WordEdit): Splice {
  const { word } = edit;
  if (edit.kind === "moved") return reordered(sentence, word, edit.place);
  if (edit.kind === "extra") return { start: word, end: word + 1, texts: [edit.text, sentence.words[word].text] };
  return { start: word, end: word + 1, texts: edit.kind === "missing" ? [] : [edit.text] };
}

/** The sentence's text after edits that touch different words. All other characters stay as they were typed. */
export function applyEdits(sentence: Pick<Sentence, "text" | "words" | "tags">, edits: readonly WordEdit[]): string {
  const { words } = sentence;
  const splices = edits.map((edit) => spliceOf(sentence, edit)).sort((a, b) => b.start - a.start);
  // From the last to the first, so that the offsets stay true.
  return splices.reduce((text, { start, end, texts }) => {
    const [before, after] = [text.slice(0, words[start].start), text.slice(words[end - 1].end)];
    if (texts.length === 0)
      return /^\s*[\p{L}\p{N}"“«(]/u.test(after) ? before + after.trimStart() : before.trimEnd() + after;
    const spaced = texts.map((word, index) => (index === 0 || isElided(texts[index - 1]) ? word : ` ${word}`)).join("");
    // A full word in place of an elided one is followed by a space, so that it stays a word: "le homme".
    const needsSpace = isElided(words[end - 1].text) && !isElided(spaced) && /^\S/.test(after);
    return before + spaced + (needsSpace ? " " : "") + after;
  }, sentence.text);
}

/** Where a word of the sentence is after the edit. For a word that is left out, the place of the next. */
export function placeAfter(edit: WordEdit, word: number): number {
  if (edit.kind === "missing") return word > edit.word ? word - 1 : word;
  if (edit.kind === "extra") return word >= edit.word ? word + 1 : word;
  if (edit.kind === "replaced") return word;
  if (word === edit.word) return edit.place;
  return word + Number(word >= edit.place && word < edit.word) - Number(word <= edit.place && word > edit.word);
}

/** Gives an edit's new word, which is in lower case, the case of the word in whose place it stands. */
export function inCase({ words }: Pick<Sentence, "words">, edit: WordEdit): WordEdit {
  const takesCase = edit.kind === "replaced" || (edit.kind === "extra" && edit.word === 0);
  if (!takesCase) return edit;
  const original = words[edit.word].text;
  return { ...edit, text: inCaseOf(original, original.includes("’") ? edit.text.replaceAll("'", "’") : edit.text) };
}

/** False if a changed word would split, or run into its neighbour, so that the words would no longer line up. */
export function keepsWordsApart(sentence: Sentence, edits: readonly WordEdit[]): boolean {
  const expected = edits
    .map((edit) => spliceOf(sentence, edit))
    .sort((a, b) => b.start - a.start)
    .reduce(
      (texts, splice) => texts.toSpliced(splice.start, splice.end - splice.start, ...splice.texts),
      textsOf(sentence.words),
    );
  return textsOf(splitWords(applyEdits(sentence, edits), sentence.language)).join(" ") === expected.join(" ");
}

/** Each word keeps its tag. We put in only articles and prepositions, and words that are never read. */
export function tagsAfter({ tags, language }: Sentence, edits: readonly WordEdit[]): Tag[] {
  const after = [...tags];
  for (const edit of edits.toSorted((a, b) => b.word - a.word)) {
    if (edit.kind === "missing") after.splice(edit.word, 1);
    if (edit.kind === "moved") after.splice(edit.place, 0, ...after.splice(edit.word, 1));
    if (edit.kind === "extra")
      after.splice(edit.word, 0, WORD_LISTS[language].ARTICLES.has(plain(edit.text)) ? "DET" : "ADP");
  }
  return after;
}

/** What an alignment should find after this edit alone. A word that is left out must not be the last. */
export function differenceOf(sentence: Pick<Sentence, "words" | "tags">, edit: WordEdit): Difference {
  const { kind, word } = edit;
  const clean = kind === "missing" ? word + 1 : word;
  const noisyWord = kind === "moved" ? edit.place : word;
  const { start, texts } = spliceOf(sentence, edit);
  return {
    ...{ kind, clean, noisy: placeAfter(edit, clean) },
    cleanText: kind === "extra" ? "" : sentence.words[word].text,
    noisyText: texts[noisyWord - start] ?? "",
    span: {
      ...{ cleanWord: word, cleanEnd: word + Number(kind !== "extra") },
      ...{ noisyWord, noisyEnd: noisyWord + Number(kind !== "missing") },
    },
  };
}

/** Null for several words, or one after the last. */
function editOf(
  { kind, span, noisyText: text }: Difference,
  cleanOf: Alignment["cleanOf"],
  cleanLength: number,
): WordEdit | null {
  const word = span.cleanWord;
  if (Math.max(span.cleanEnd - word, span.noisyEnd - span.noisyWord) > 1 || word >= cleanLength) return null;
  if (kind !== "moved") return kind === "missing" ? { kind, word } : { kind, word, text };
  const before = cleanOf.slice(0, span.noisyWord).findLast((clean) => clean !== null) ?? -1;
  return { kind, word, place: before < word ? before + 1 : before };
}

/** A difference, with the one edit of the clean sentence that makes it. A change of several words has none. */
export interface EditedDifference extends Difference {
  edit: WordEdit | null;
}

export function withEdits({ cleanOf, differences }: Alignment, clean: Pick<Sentence, "words">): EditedDifference[] {
  return differences.map((difference) => ({ ...difference, edit: editOf(difference, cleanOf, clean.words.length) }));
}
