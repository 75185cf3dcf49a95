import { UserError } from "../errors.ts";
import { PIECE_TYPE, readSentencePieceModel, UNIGRAM } from "./model-file.ts";
import { createNormalizer, SPACE } from "./normalize.ts";
import { createUnigram } from "./unigram.ts";

/** A subword and its UTF-16 span in the typed text, spaces left out: the span of a bare `▁` is empty. */
export interface Token {
  id: number;
  start: number;
  end: number;
  /** The vocabulary lacks these characters. */
  unknown: boolean;
}

export type Tokenizer = (text: string) => Token[];

export function sentencePieceTokenizer(file: Uint8Array): Tokenizer {
  const { algorithm, pieces, normalizer } = readSentencePieceModel(file);
  if (algorithm !== UNIGRAM) throw new UserError("The tokenizer is not a SentencePiece unigram model.");
  const normalize = createNormalizer(normalizer);
  const segment = createUnigram(pieces);

  return (text) => {
    const characters = normalize(text);
    return segment(characters.map((character) => character.text)).map(({ piece, from, to }) => {
      const { end } = characters[to - 1];
      const first = characters.slice(from, to).find((character) => character.text !== SPACE);
      return { id: piece, start: first?.start ?? end, end, unknown: pieces[piece].type === PIECE_TYPE.unknown };
    });
  };
}
