import type { Checkpoint, LazyTensor } from "../checkpoint.ts";
import type { Framing, Network } from "../manifest.ts";

/** A checkpoint in our terms. Matrices are [out, in], under the names that the layer graph reads. */
export interface Blueprint {
  network: Network;
  framing: Framing;
  tokenizer: Uint8Array;
  embeddings: LazyTensor;
  positions: Record<string, LazyTensor>;
  layers: Record<string, LazyTensor>[];
}

export type Family = (checkpoint: Checkpoint) => Promise<Blueprint>;
