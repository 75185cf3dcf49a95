import { sentencePieceTokenizer } from "./sentence-piece.ts";

/** A subword and its UTF-16 span in the typed text, spaces left out: the span of a bare `▁` is empty. */
export interface Token {
  id: number;
  start: number;
  end: number;
  /** The vocabulary lacks these characters. */
  unknown: boolean;
}

export type Tokenizer = (text: string) => Token[];

/** A manifest's tokenizer, with its files read. */
export interface TokenizerFiles {
  kind: "sentencePiece" | "byteLevel";
  file: Uint8Array;
  vocabulary?: Uint8Array;
  fairseqIds: boolean;
}

export async function loadTokenizer({ kind, file, vocabulary, fairseqIds }: TokenizerFiles): Promise<Tokenizer> {
  const ids = vocabulary && (JSON.parse(new TextDecoder().decode(vocabulary)) as Record<string, number>);
  if (kind === "sentencePiece") return sentencePieceTokenizer(file, { vocabulary: ids, fairseqIds });
  // Only BART needs this library, so no other model's page downloads it.
  const { byteLevelTokenizer } = await import("./byte-level.ts");
  return byteLevelTokenizer(file, ids!);
}
