import { readDefinition } from "./json/definition.ts";
import { sentencePieceTokenizer } from "./sentence-piece.ts";
import type { Tokenizer } from "./tokenizer.ts";
import { type WordPieceModel, wordPieceTokenizer } from "./word-piece.ts";

/** A manifest's tokenizer, with its files read. */
export interface TokenizerFiles {
  kind: "sentencePiece" | "byteLevel" | "wordPiece" | "json";
  file: Uint8Array;
  vocabulary?: Uint8Array;
  fairseqIds: boolean;
}

const fromJson = <T>(bytes: Uint8Array): T => JSON.parse(new TextDecoder().decode(bytes)) as T;

export async function loadTokenizer({ kind, file, vocabulary, fairseqIds }: TokenizerFiles): Promise<Tokenizer> {
  if (kind === "wordPiece") return wordPieceTokenizer(fromJson<WordPieceModel>(file));
  const ids = vocabulary && fromJson<Record<string, number>>(vocabulary);
  if (kind === "sentencePiece") return sentencePieceTokenizer(file, { vocabulary: ids, fairseqIds });
  // These two need a library, which no other model's page should download.
  if (kind === "json") return (await import("./json/json-tokenizer.ts")).jsonTokenizer(readDefinition(file));
  const { byteLevelTokenizer } = await import("./byte-level.ts");
  return byteLevelTokenizer(file, ids!);
}
