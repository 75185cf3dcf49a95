import type { Character } from "./normalize.ts";
import type { Token, Tokenizer } from "./tokenizer.ts";

/** A pack's WordPiece file, as JSON. A piece's id is its place in the list. */
export interface WordPieceModel {
  pieces: string[];
  lowercase: boolean;
  stripAccents: boolean;
}

export const UNKNOWN_PIECE = "[UNK]";
const CONTINUATION = "##";
const LONGEST_WORD = 100;

const DROPPED = /[^\P{Cc}\t\n\r]|[\p{Cf}\p{Co}\ufffd]/u;
const SPACE = /\p{White_Space}/u;
/** Punctuation, every ASCII sign, and the blocks that BERT counts as Chinese. */
const WORD_BY_ITSELF =
  /[\p{P}!-/:-@[-`{-~\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/u;

function splitAtSigns(text: string, { lowercase, stripAccents }: WordPieceModel): Character[][] {
  const words: Character[][] = [[]];
  for (const { 0: typed, index: start } of text.matchAll(/./gsu)) {
    if (DROPPED.test(typed)) continue;
    const bare = stripAccents ? typed.normalize("NFD").replace(/\p{Mn}/gu, "") : typed;
    for (const normal of lowercase ? bare.toLowerCase() : bare) {
      const character = { text: normal, start, end: start + typed.length };
      if (SPACE.test(normal)) words.push([]);
      else if (WORD_BY_ITSELF.test(normal)) words.push([character], []);
      else words[words.length - 1].push(character);
    }
  }
  return words.filter((word) => word.length > 0);
}

/** BERT's tokenizer. Brackets are words by themselves, so a typed `[SEP]` stays text. */
export function wordPieceTokenizer(model: WordPieceModel): Tokenizer {
  const ids = new Map(model.pieces.map((piece, id) => [piece, id]));

  /** Takes the longest piece each time. Null if some part of the word has none. */
  function spell(word: Character[]): Token[] | null {
    if (word.length > LONGEST_WORD) return null;
    const texts = word.map(({ text }) => text);
    const tokens: Token[] = [];
    for (let from = 0, to = word.length; from < word.length;) {
      const id = ids.get((from > 0 ? CONTINUATION : "") + texts.slice(from, to).join(""));
      if (id !== undefined) {
        tokens.push({ id, start: word[from].start, end: word[to - 1].end, unknown: false });
        [from, to] = [to, word.length];
      } else if (--to === from) return null;
    }
    return tokens;
  }

  return (text) =>
    splitAtSigns(text, model).flatMap(
      (word) =>
        spell(word) ?? { id: ids.get(UNKNOWN_PIECE)!, start: word[0].start, end: word.at(-1)!.end, unknown: true },
    );
}
