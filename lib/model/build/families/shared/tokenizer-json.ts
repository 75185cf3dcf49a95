import { z } from "zod";
import { parseJson, parseWith } from "../../../../base/parse.ts";
import type { CheckpointFiles } from "../../../checkpoint/checkpoint.ts";
import type { TokenizerFiles } from "../../../tokenizer/load.ts";
import { BPE, type Piece, PIECE_TYPE, UNIGRAM, writeSentencePieceModel } from "../../../tokenizer/model-file.ts";
import { definitionOf } from "./tokenizer-definition.ts";
import { jsonFromMerges, readConfigured } from "./tokenizer-config.ts";

// From version 5, transformers saves a tokenizer.json in place of the files that the base model came with.

export const TOKENIZER_JSON = "tokenizer.json";

const id = z.int().nonnegative();
const addedSchema = z.object({ added_tokens: z.array(z.object({ id, content: z.string() })) });
const normalizerSchema = z.object({ precompiled_charsmap: z.base64().nullish() });

const bpeSchema = z.object({
  vocab: z.record(z.string(), id),
  merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
});

const piecesSchema = addedSchema.extend({
  normalizer: normalizerSchema.extend({ normalizers: z.array(normalizerSchema).default([]) }).nullable(),
  model: z.union([z.object({ vocab: z.array(z.tuple([z.string(), z.number()])) }), bpeSchema]),
});

export async function readTokenizerJson<T>(schema: z.ZodType<T>, files: CheckpointFiles): Promise<T> {
  const what = `The ${TOKENIZER_JSON} of ${files.name}`;
  return parseWith(schema, parseJson(await files.readFile(TOKENIZER_JSON), what), what);
}

/** The ids of tags such as `deu_Latn` and `de_DE`, in case a fine-tuned copy has moved them or added one. */
export async function listedTags(files: CheckpointFiles): Promise<Record<string, number> | undefined> {
  if (!files.hasFile(TOKENIZER_JSON)) return undefined;
  const added = (await readTokenizerJson(addedSchema, files)).added_tokens;
  const tags = added.filter(({ content }) => /^[a-z]{2,3}_[A-Z][A-Za-z]{1,3}$/.test(content));
  return tags.length > 0 ? Object.fromEntries(tags.map((tag) => [tag.content, tag.id])) : undefined;
}

/** The SentencePiece model that the file was converted from, with each piece at the model's own id. */
export async function piecesFromJson(files: CheckpointFiles): Promise<TokenizerFiles> {
  const { model, normalizer, added_tokens: added } = await readTokenizerJson(piecesSchema, files);
  const special = new Set(added.map(({ content }) => content));
  // A BPE model lists its pieces in the order of their merges.
  const scored = Array.isArray(model.vocab)
    ? model.vocab
    : Object.entries(model.vocab)
        .sort(([, a], [, b]) => a - b)
        .map(([text, rank]): [string, number] => [text, -rank]);
  const pieces = scored.map(([text, score]): Piece => {
    const type = text === "<unk>" ? PIECE_TYPE.unknown : special.has(text) ? PIECE_TYPE.control : PIECE_TYPE.normal;
    return { text, score, type };
  });
  const rules = [normalizer, ...(normalizer?.normalizers ?? [])].find((step) => step?.precompiled_charsmap);
  const charsmap = Uint8Array.from(atob(rules?.precompiled_charsmap ?? ""), (byte) => byte.charCodeAt(0));
  const file = writeSentencePieceModel(Array.isArray(model.vocab) ? UNIGRAM : BPE, pieces, charsmap);
  return { kind: "sentencePiece", file, fairseqIds: false };
}

export async function byteLevelFromJson(files: CheckpointFiles): Promise<TokenizerFiles> {
  const { vocab, merges } = (await readTokenizerJson(z.object({ model: bpeSchema }), files)).model;
  const [file, vocabulary] = [merges.join("\n"), JSON.stringify(vocab)].map((text) => new TextEncoder().encode(text));
  return { kind: "byteLevel", file, vocabulary, fairseqIds: false };
}

/** A BPE as its tokenizer.json defines it, or with no such file, as its vocab.json and merges.txt do. */
export async function tokenizerFromJson(files: CheckpointFiles): Promise<TokenizerFiles> {
  const hasJson = files.hasFile(TOKENIZER_JSON);
  const json = hasJson ? await readTokenizerJson(z.unknown(), files) : await jsonFromMerges(files);
  const what = `The ${hasJson ? TOKENIZER_JSON : "tokenizer"} of ${files.name}`;
  const definition = await definitionOf(json, await readConfigured(files), what);
  return { kind: "json", file: new TextEncoder().encode(JSON.stringify(definition)), fairseqIds: false };
}
