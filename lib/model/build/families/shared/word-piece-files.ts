import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import type { CheckpointFiles } from "../../../checkpoint/checkpoint.ts";
import { CONTINUATION, LONGEST_WORD, UNKNOWN_PIECE, type WordPieceModel } from "../../../tokenizer/word-piece.ts";
import { readConfigured } from "./tokenizer-config.ts";
import { allAdded, piecesById, type TokenizerJson, vocabularySchema } from "./tokenizer-definition.ts";
import { tokenizerFile, tokenizerSettings } from "./tokenizer-files.ts";
import { notImplemented, readPart } from "./tokenizer-steps.ts";

/** The classes that are BERT's under another name. BertJapaneseTokenizer, for one, is not. */
const BERT_CLASS = /^(Bert|ConvBert|DistilBert|Electra|MobileBert|SqueezeBert)Tokenizer(Fast)?$/;

const jsonSchema = z.object({
  model: z.strictObject({
    type: z.literal("WordPiece").optional(),
    unk_token: z.literal(UNKNOWN_PIECE),
    continuing_subword_prefix: z.literal(CONTINUATION),
    max_input_chars_per_word: z.literal(LONGEST_WORD),
    vocab: vocabularySchema,
  }),
  normalizer: z.strictObject({
    type: z.literal("BertNormalizer"),
    clean_text: z.literal(true),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullish(),
    lowercase: z.boolean(),
  }),
  pre_tokenizer: z.strictObject({ type: z.literal("BertPreTokenizer") }),
});

export function idOfPiece(pieces: string[], piece: string, files: CheckpointFiles): number {
  if (pieces.includes(piece)) return pieces.indexOf(piece);
  throw new UserError(`The vocabulary of ${files.name} lacks ${piece}, which its tokenizer needs.`);
}

async function listedPieces(files: CheckpointFiles): Promise<string[]> {
  const lines = new TextDecoder().decode(await tokenizerFile(files, "vocab.txt"));
  const name = (await tokenizerSettings(files)).tokenizer_class;
  if (name && !BERT_CLASS.test(name)) throw notImplemented(files.name, `the tokenizer ${name}`);
  return lines.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** From tokenizer.json, or else vocab.txt. As in transformers, tokenizer_config.json has the last word. */
export async function readWordPiece(
  files: CheckpointFiles,
  json: TokenizerJson | null,
  what: string,
): Promise<WordPieceModel> {
  const own = json && readPart(jsonSchema, json, "", what);
  const pieces = own ? piecesById(own.model.vocab, what) : await listedPieces(files);
  idOfPiece(pieces, UNKNOWN_PIECE, files);
  const settings = await tokenizerSettings(files);
  const lowercase = settings.do_lower_case ?? own?.normalizer.lowercase ?? true;
  return {
    pieces,
    lowercase,
    stripAccents: settings.strip_accents ?? own?.normalizer.strip_accents ?? lowercase,
    joinsChinese: (settings.tokenize_chinese_chars ?? own?.normalizer.handle_chinese_chars) === false,
    added: allAdded(json?.added_tokens ?? [], (await readConfigured(files)).added),
  };
}
