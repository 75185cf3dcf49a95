import { z } from "zod";
import { SPACE } from "../../../tokenizer/normalize.ts";
import type { TokenizerJson } from "./tokenizer-definition.ts";
import { notImplemented, readPart, readSteps } from "./tokenizer-steps.ts";

const modelSchema = z.strictObject({
  type: z.literal("Unigram").optional(),
  unk_id: z.int(),
  byte_fallback: z.literal(false).optional(),
  vocab: z.array(z.unknown()),
});

const normalizerSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["Precompiled", "Strip"]) }),
  z.object({
    type: z.literal("Replace"),
    pattern: z.strictObject({ Regex: z.literal(" {2,}") }),
    content: z.literal([" ", SPACE]),
  }),
]);

const preTokenizerSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("WhitespaceSplit") }),
  z.object({
    type: z.literal("Metaspace"),
    replacement: z.literal(SPACE),
    add_prefix_space: z.literal(true).optional(),
    prepend_scheme: z.literal("always").optional(),
  }),
]);

/** Refuses a Unigram tokenizer.json that does other things than the SentencePiece model which we make of it. */
export function checkUnigram(json: TokenizerJson, what: string): void {
  const { unk_id: unknown, vocab } = readPart(modelSchema, json.model, "model", what);
  if ((vocab[unknown] as unknown[] | undefined)?.[0] !== "<unk>")
    throw notImplemented(what, `model.unk_id = ${unknown}`);
  const steps = [
    ...readSteps(normalizerSchema, json.normalizer, "normalizer", what),
    ...readSteps(preTokenizerSchema, json.pre_tokenizer, "pre_tokenizer", what),
  ].map(({ type }) => type);
  if (!steps.includes("Metaspace")) throw notImplemented(what, "a Unigram model with no Metaspace");
  if (!steps.includes("WhitespaceSplit") && !steps.includes("Replace")) {
    throw notImplemented(what, "a Unigram model that keeps double spaces");
  }
  const added = json.added_tokens.find(({ special }) => !special);
  if (added) throw notImplemented(what, `the added token "${added.content}" in a Unigram model`);
}
