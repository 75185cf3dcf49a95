import type { Framed } from "../analysis/encoding.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import type { Sentence } from "../text/sentence.ts";
import { sentencePieceTokenizer } from "../tokenizer/tokenizer.ts";
import { Encoder } from "./encoder.ts";
import { type Direction, frameSentence } from "./framing.ts";
import type { Runtime } from "./runtime.ts";
import { runSelfCheck } from "./self-check.ts";

/** A pack, loaded and checked. */
export interface Model {
  manifest: Manifest;
  encoder: Encoder;
  /** Throws a UserError, which starts with `what`, if the sentence is empty or too long. */
  frame(sentence: Pick<Sentence, "text" | "words">, direction: Direction, what?: string): Framed;
}

export async function loadModel(manifest: Manifest, read: ReadFile, runtime: Runtime): Promise<Model> {
  const tokenize = sentencePieceTokenizer(await read(manifest.tokenizer));
  const encoder = await Encoder.load(manifest, read, runtime);
  await runSelfCheck(encoder, manifest.selfCheck);
  return {
    manifest,
    encoder,
    frame: (sentence, direction, what = "The sentence") =>
      frameSentence(sentence, tokenize, manifest.framing, direction, what),
  };
}
