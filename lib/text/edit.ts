import { isElided } from "./spelling.ts";
import type { Sentence } from "./sentence.ts";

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
