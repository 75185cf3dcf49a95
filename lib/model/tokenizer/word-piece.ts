import { type Subword, withAddedTokens } from "./added-tokens.ts";
import type { AddedToken } from "./json/definition.ts";
import { mapCharacters, type Spanned, splitAt } from "./spanned.ts";
import type { Tokenizer } from "./tokenizer.ts";

/** A pack's WordPiece file, as JSON. A piece's id is its place in the list. */
export interface WordPieceModel {
  pieces: string[];
  lowercase: boolean;
  stripAccents: boolean;
  /** Chinese characters stay in their word. If left out, each is a word by itself. */
  joinsChinese?: boolean;
  added?: AddedToken[];
}

export const UNKNOWN_PIECE = "[UNK]";
export const CONTINUATION = "##";
export const LONGEST_WORD = 100;

const DROPPED = /[^\P{Cc}\t\n\r]|[\p{Cf}\p{Co}\ufffd]/u;
/** Punctuation, and every ASCII sign. */
const SIGNS = String.raw`\p{P}!-/:-@\[-\x60\{-~`;
/** The blocks that BERT counts as Chinese. */
const CHINESE = String.raw`\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}`;

function normalize(character: string, { lowercase, stripAccents }: WordPieceModel): string {
  if (DROPPED.test(character)) return "";
  if (/\p{White_Space}/u.test(character)) return " ";
  const bare = stripAccents ? character.normalize("NFD").replace(/\p{Mn}/gu, "") : character;
  return lowercase ? bare.toLowerCase() : bare;
}

/** BERT's tokenizer. Brackets are words by themselves, so a typed `[SEP]` stays text. */
export function wordPieceTokenizer(model: WordPieceModel): Tokenizer {
  const ids = new Map(model.pieces.map((piece, id) => [piece, id]));
  const alone = model.joinsChinese ? SIGNS : SIGNS + CHINESE;
  const words = new RegExp(`[${alone}]|[^ ${alone}]+`, "gu");

  /** Takes the longest piece each time. The word is unknown if some part of it has none. */
  function spell({ text, spans }: Spanned): Subword[] {
    const unknown = [{ id: ids.get(UNKNOWN_PIECE)!, spans, unknown: true }];
    if ([...text].length > LONGEST_WORD) return unknown;
    const subwords: Subword[] = [];
    for (let from = 0, to = text.length; from < text.length;) {
      const id = ids.get((from > 0 ? CONTINUATION : "") + text.slice(from, to));
      if (id !== undefined) {
        subwords.push({ id, spans: spans.slice(from, to), unknown: false });
        [from, to] = [to, text.length];
      } else if (--to === from) return unknown;
    }
    return subwords;
  }

  return withAddedTokens(
    model.added ?? [],
    (text) => mapCharacters(text, (character) => normalize(character, model)),
    (text) => splitAt(words, text).flatMap((part) => (part.matches ? spell(part) : [])),
  );
}
