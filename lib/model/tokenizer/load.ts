import { sentencePieceTokenizer } from "./sentence-piece.ts";
import type { Tokenizer } from "./tokenizer.ts";
import { type WordPieceModel, wordPieceTokenizer } from "./word-piece.ts";

/** A manifest's tokenizer, with its files read. */
export interface TokenizerFiles {
  kind: "sentencePiece" | "byteLevel" | "wordPiece";
  file: Uint8Array;
  vocabulary?: Uint8Array;
  fairseqIds: boolean;
}

const fromJson = <T>(bytes: Uint8Array): T => JSON.parse(new TextDecoder().decode(bytes)) as T;

export async function loadTokenizer({ kind, file, vocabulary, fairseqIds }: TokenizerFiles): Promise<Tokenizer> {
  if (kind === "wordPiece") return wordPieceTokenizer(fromJson<WordPieceModel>(file));
  const ids = vocabulary && fromJson<Record<string, number>>(vocabulary);
  if (kind === "sentencePiece") return sentencePieceTokenizer(file, { vocabulary: ids, fairseqIds });
  // Only BART needs this library, so no other model's page downloads it.
  const { byteLevelTokenizer } = await import("./byte-level.ts");
  return byteLevelTokenizer(file, ids!);
}
