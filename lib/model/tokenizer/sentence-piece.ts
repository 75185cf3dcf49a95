import { UserError } from "../../base/errors.ts";
import { createBpe } from "./bpe.ts";
import { BPE, PIECE_TYPE, readSentencePieceModel, UNIGRAM } from "./model-file.ts";
import { createNormalizer, SPACE } from "./normalize.ts";
import type { Tokenizer } from "./tokenizer.ts";
import { createUnigram } from "./unigram.ts";

/** fairseq starts with `<s> <pad> </s> <unk>` where SentencePiece has three pieces, so every other id is one higher. */
const FAIRSEQ_UNKNOWN = 3;

/** How a piece becomes a model's id. With neither, it keeps its own. */
export interface IdMapping {
  /** By the piece's text. */
  vocabulary?: Record<string, number>;
  fairseqIds?: boolean;
}

export function sentencePieceTokenizer(file: Uint8Array, { vocabulary, fairseqIds }: IdMapping = {}): Tokenizer {
  const { algorithm, pieces, normalizer } = readSentencePieceModel(file);
  if (![UNIGRAM, BPE].includes(algorithm) || pieces.some(({ type }) => type === PIECE_TYPE.byte)) {
    throw new UserError(
      "Errata reads SentencePiece unigram and BPE models with no byte fallback; this is another kind.",
    );
  }
  const normalize = createNormalizer(normalizer);
  const segment = algorithm === BPE ? createBpe(pieces) : createUnigram(pieces);

  function identify(piece: number, text: string): { id: number; unknown: boolean } {
    // A vocabulary that serves two languages may hold a run that the source's pieces lack.
    if (vocabulary) {
      const unknown = !Object.hasOwn(vocabulary, text);
      return { id: vocabulary[unknown ? "<unk>" : text], unknown };
    }
    const unknown = pieces[piece].type === PIECE_TYPE.unknown;
    return { id: fairseqIds ? (unknown ? FAIRSEQ_UNKNOWN : piece + 1) : piece, unknown };
  }

  return (text) => {
    const characters = normalize(text);
    const texts = characters.map((character) => character.text);
    return segment(texts).map(({ piece, from, to }) => {
      const { end } = characters[to - 1];
      const first = characters.slice(from, to).find((character) => character.text !== SPACE);
      return { ...identify(piece, texts.slice(from, to).join("")), start: first?.start ?? end, end };
    });
  };
}
