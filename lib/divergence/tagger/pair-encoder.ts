import type { Matrix } from "../../base/matrix.ts";
import { readByLength } from "../../model/engine/by-length.ts";
import type { Runtime } from "../../model/engine/runtime.ts";
import type { Sequence } from "../../model/engine/sequence.ts";
import { loadEncoderParts } from "../../model/model.ts";
import type { EncoderManifest } from "../../model/pack/encoder-manifest.ts";
import type { ReadFile } from "../../model/pack/manifest.ts";
import type { Tokenizer } from "../../model/tokenizer/tokenizer.ts";

export interface FramedPair extends Sequence {
  /** The token at which each sentence starts. */
  starts: number[];
}

/** A BERT or an XLM-R, loaded and checked. */
export interface PairEncoder {
  tokenize: Tokenizer;
  /** The most tokens in a sequence, special ones included. */
  maxTokens: number;
  /** Puts the special tokens around one sentence's ids, or a pair's. */
  frame(first: number[], second?: number[]): FramedPair;
  /** Gives what `take` keeps of each sequence's states, which are tokens × width. */
  encode<T>(sequences: readonly Sequence[], take: (states: Matrix[], index: number) => T): Promise<T[]>;
}

export async function loadPairEncoder(
  manifest: EncoderManifest,
  read: ReadFile,
  runtime: Runtime,
): Promise<PairEncoder> {
  const { start, between, end, segmented } = manifest.framing;
  const { tokenize, encoder } = await loadEncoderParts(manifest, read, runtime);
  return {
    tokenize,
    maxTokens: encoder.positions.limit,
    frame(first, second) {
      if (!second) return { ids: [...start, ...first, ...end], starts: [start.length] };
      const before = [...start, ...first, ...between];
      return {
        ids: [...before, ...second, ...end],
        starts: [start.length, before.length],
        secondSegment: segmented ? before.length : undefined,
      };
    },
    encode: (sequences, take) => readByLength(encoder, sequences, ({ states }, index) => take(states, index)),
  };
}
