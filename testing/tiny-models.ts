import { readdirSync } from "node:fs";
import { z } from "zod";
import { readJson } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { referenceSchema } from "../lib/sentence/reference.ts";

// The random checkpoints that training/ writes, one of each family.

const expectedSchema = z.object({
  /** Awkward texts, and their ids with no special tokens. */
  texts: z.array(z.object({ text: z.string(), ids: z.array(z.int()) })),
  cases: z.array(referenceSchema),
});

const languageModelSchema = z.object({
  cases: z.array(referenceSchema),
  /** Other configs for the same weights, and what each gives for one long sentence. */
  variants: z.record(
    z.string(),
    z.object({
      config: z.record(z.string(), z.unknown()),
      ids: z.array(z.int()),
      /** Of the last token. */
      lastState: z.array(z.number()),
      surprisal: z.array(z.number()),
    }),
  ),
});

export const TINY_CAUSAL_MODELS = [
  "tiny-gpt2",
  "tiny-llama",
  "tiny-llama-biased",
  "tiny-qwen2",
  "tiny-qwen3",
  "tiny-mistral",
  "tiny-neox",
];
export const TINY_MASKED_MODELS = ["tiny-bert", "tiny-roberta", "tiny-xlm-r"];
export const TINY_LANGUAGE_MODELS = [...TINY_CAUSAL_MODELS, ...TINY_MASKED_MODELS];

/** The translators. */
export const TINY_MODELS = readdirSync(packagePath("fixtures", "models")).filter(
  (name) => name.startsWith("tiny-") && !TINY_LANGUAGE_MODELS.includes(name),
);

export function tinyFolder(name: string): string {
  return packagePath("fixtures", "models", name);
}

/** What PyTorch and SentencePiece gave. */
export async function tinyExpected(name: string): Promise<z.infer<typeof expectedSchema>> {
  return expectedSchema.parse(await readJson(packagePath("fixtures", "models", name, "expected.json")));
}

/** What PyTorch gave for a model that does not translate. */
export async function tinyLanguageExpected(name: string): Promise<z.infer<typeof languageModelSchema>> {
  return languageModelSchema.parse(await readJson(packagePath("fixtures", "models", name, "expected.json")));
}
