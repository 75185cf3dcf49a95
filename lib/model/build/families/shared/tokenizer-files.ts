import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import { parseJson, parseWith } from "../../../../base/parse.ts";
import type { CheckpointFiles } from "../../../checkpoint/checkpoint.ts";
import { countWithAdded } from "../../../tokenizer/added-tokens.ts";
import { readDefinition } from "../../../tokenizer/json/definition.ts";
import type { TokenizerFiles } from "../../../tokenizer/load.ts";
import { readSentencePieceModel } from "../../../tokenizer/model-file.ts";
import type { WordPieceModel } from "../../../tokenizer/word-piece.ts";
import { piecesFromJson, TOKENIZER_JSON } from "./tokenizer-json.ts";

const vocabularySchema = z.record(z.string(), z.int().nonnegative()).refine((ids) => "<unk>" in ids, "it has no <unk>");

const settingsSchema = z.object({
  tokenizer_class: z.string().nullish(),
  source_lang: z.string().nullish(),
  target_lang: z.string().nullish(),
  language_codes: z.string().nullish(),
  legacy_behaviour: z.boolean().nullish(),
  do_lower_case: z.boolean().optional(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().optional(),
});

export async function tokenizerFile(files: CheckpointFiles, name: string): Promise<Uint8Array> {
  if (files.hasFile(name)) return files.readFile(name);
  throw new UserError(
    `${files.name} lacks the tokenizer file ${name}. Copy it from the model that this one was trained from.`,
  );
}

/** What tokenizer_config.json says, if there is one. */
export async function tokenizerSettings(files: CheckpointFiles): Promise<z.infer<typeof settingsSchema>> {
  const name = "tokenizer_config.json";
  const what = `The ${name} of ${files.name}`;
  return files.hasFile(name) ? parseWith(settingsSchema, parseJson(await files.readFile(name), what), what) : {};
}

export function idsByText(vocabulary: Uint8Array, what = "The tokenizer's vocab.json"): Record<string, number> {
  return parseWith(vocabularySchema, parseJson(vocabulary, what), what);
}

/** A tokenizer whose ids are in vocab.json. */
export async function withVocabulary(
  files: CheckpointFiles,
  kind: TokenizerFiles["kind"],
  name: string,
): Promise<{ tokenizer: TokenizerFiles; ids: Record<string, number> }> {
  const [file, vocabulary] = [await tokenizerFile(files, name), await tokenizerFile(files, "vocab.json")];
  const ids = idsByText(vocabulary, `The vocab.json of ${files.name}`);
  return { tokenizer: { kind, file, vocabulary, fairseqIds: false }, ids };
}

/** A tokenizer whose ids follow from its pieces' order. */
export async function byPieceOrder(files: CheckpointFiles, name: string, fairseqIds: boolean): Promise<TokenizerFiles> {
  if (!files.hasFile(name) && files.hasFile(TOKENIZER_JSON)) return piecesFromJson(files);
  return { kind: "sentencePiece", file: await tokenizerFile(files, name), fairseqIds };
}

/** One more than the highest id that text can give. */
export function idCount({ kind, file, vocabulary, fairseqIds }: TokenizerFiles): number {
  if (kind === "json") return countWithAdded(readDefinition(file));
  if (kind === "wordPiece") return countWithAdded(parseJson(file, "The pack's tokenizer") as WordPieceModel);
  if (!vocabulary) return readSentencePieceModel(file).pieces.length + (fairseqIds ? 1 : 0);
  // BART lists a <mask> that has no embedding.
  const entries = Object.entries(idsByText(vocabulary)).filter(([text]) => text !== "<mask>");
  return entries.reduce((count, [, id]) => Math.max(count, id + 1), 0);
}
