import type { Sentence } from "../text/sentence.ts";
import { splitWords } from "../text/words.ts";
import type { Framed } from "./encoding.ts";
import { Encoder } from "./engine/encoder.ts";
import type { Runtime } from "./engine/runtime.ts";
import { runSelfCheck } from "./engine/self-check.ts";
import { checkLength, frameSentence } from "./framing.ts";
import type { EncoderParts, Manifest, ReadFile } from "./pack/manifest.ts";
import { Predictor } from "./predict/predictor.ts";
import type { Task } from "./task.ts";
import { loadTokenizer } from "./tokenizer/load.ts";
import type { Tokenizer } from "./tokenizer/tokenizer.ts";

/** A pack, loaded and checked. */
export interface Model {
  manifest: Manifest;
  encoder: Encoder;
  /** Only a causal model has one. */
  predictor?: Predictor;
  /** Throws a UserError, which starts with `what`, if the sentence is empty or too long. */
  frame(sentence: Pick<Sentence, "text" | "words">, task: Task, what?: string): Framed;
}

export async function loadEncoderParts(
  manifest: EncoderParts,
  read: ReadFile,
  runtime: Runtime,
): Promise<{ tokenize: Tokenizer; encoder: Encoder }> {
  const { tokenizer } = manifest;
  const [file, vocabulary] = await Promise.all([read(tokenizer), tokenizer.vocabulary && read(tokenizer.vocabulary)]);
  const tokenize = await loadTokenizer({ ...tokenizer, file, vocabulary });
  const encoder = await Encoder.load(manifest, read, runtime);
  await runSelfCheck(encoder, manifest);
  return { tokenize, encoder };
}

export async function loadModel(manifest: Manifest, read: ReadFile, runtime: Runtime): Promise<Model> {
  const { framing } = manifest;
  const { tokenize, encoder } = await loadEncoderParts(manifest, read, runtime);
  const { maxTokens } = encoder;
  return {
    manifest,
    encoder,
    predictor: manifest.prediction && (await Predictor.load(manifest, read, encoder)),
    frame: (sentence, task, what = "The sentence") =>
      frameSentence(sentence, { tokenize, framing, maxTokens }, task, what),
  };
}

export interface ModelAtTask {
  model: Model;
  task: Task;
}

/** Splits a text into words and frames it. Throws a UserError, which starts with `what`, if it is empty or too long. */
export function frameText(
  { model, task }: ModelAtTask,
  text: string,
  what = "The sentence",
): Framed & Pick<Sentence, "text" | "words"> {
  checkLength(text, what);
  const sentence = { text, words: splitWords(text, task.source) };
  return { ...sentence, ...model.frame(sentence, task, what) };
}
