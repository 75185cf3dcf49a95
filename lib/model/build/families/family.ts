import type { Checkpoint, CheckpointFiles, LazyTensor } from "../../checkpoint/checkpoint.ts";
import type { Framing, Network } from "../../pack/manifest.ts";
import type { NamedTask } from "../../task.ts";
import type { TokenizerFiles } from "../../tokenizer/load.ts";

/** How text becomes ids. */
export interface TextBlueprint {
  framing: Framing;
  tokenizer: TokenizerFiles;
}

/** A checkpoint's encoder in our terms. Matrices are [out, in], under the names that the layer graph reads. */
export interface EncoderBlueprint {
  network: Network;
  embeddings: LazyTensor;
  positions: Record<string, LazyTensor>;
  layers: Record<string, LazyTensor>[];
}

export interface PredictingBlueprint extends EncoderBlueprint {
  /** Logits are `scale × state × tableᵀ + bias`. */
  output: { table: LazyTensor; scale: number; bias?: LazyTensor };
}

/** A decoder-only model. */
export interface CausalBlueprint extends PredictingBlueprint {
  /** The tokens that end a text. */
  ends: number[];
}

export interface DecoderBlueprint extends PredictingBlueprint {
  /** A translation starts with its language's tag. */
  startsWithTag: boolean;
  /** The checkpoint's file of ids, where the target language has its own. */
  vocabularyFile?: string;
}

export interface TranslatorFamily {
  task: "translate";
  text(files: CheckpointFiles, languages: Partial<NamedTask>): Promise<TextBlueprint>;
  encoder(checkpoint: Checkpoint): EncoderBlueprint;
  decoder(checkpoint: Checkpoint): DecoderBlueprint;
}

export interface CausalFamily {
  task: "causal";
  /** Also refuses any setting that we do not implement, before the weights are fetched. */
  text(files: CheckpointFiles): Promise<TextBlueprint>;
  encoder(checkpoint: Checkpoint): CausalBlueprint;
}

export interface MaskedFamily {
  task: "masked";
  text(files: CheckpointFiles): Promise<TextBlueprint>;
  encoder(checkpoint: Checkpoint): EncoderBlueprint;
}

export type Family = TranslatorFamily | CausalFamily | MaskedFamily;
