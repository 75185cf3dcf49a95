import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import type { CheckpointFiles } from "../../../checkpoint/checkpoint.ts";
import type { PairFraming } from "../../../pack/encoder-manifest.ts";
import type { TokenizerFiles } from "../../../tokenizer/load.ts";
import { UNKNOWN_PIECE, type WordPieceModel } from "../../../tokenizer/word-piece.ts";
import { byPieceOrder, idCount, tokenizerFile, tokenizerSettings } from "./tokenizer-files.ts";
import { readTokenizerJson, TOKENIZER_JSON, tokenizerFromJson } from "./tokenizer-json.ts";

export interface PairText {
  tokenizer: TokenizerFiles;
  framing: PairFraming;
  /** One more than the highest id that text can give. */
  ids: number;
}

const PIECES_FILE = "sentencepiece.bpe.model";
const VOCABULARY_FILE = "vocab.txt";

/** `<s> A </s></s> B </s>`. */
const XLMR_FRAMING: PairFraming = { start: [0], between: [2, 2], end: [2], segmented: false };

const kindSchema = z.object({ model: z.object({ max_input_chars_per_word: z.int().optional() }) });

const wordPieceSchema = z.object({
  model: z.object({ vocab: z.record(z.string(), z.int().nonnegative()) }),
  normalizer: z.object({ lowercase: z.boolean(), strip_accents: z.boolean().nullish() }),
});

/** Null if the tokenizer is of another kind. */
async function readWordPiece(files: CheckpointFiles): Promise<WordPieceModel | null> {
  if (files.hasFile(PIECES_FILE)) return null;
  if (files.hasFile(VOCABULARY_FILE) || !files.hasFile(TOKENIZER_JSON)) {
    const lines = new TextDecoder().decode(await tokenizerFile(files, VOCABULARY_FILE));
    const { do_lower_case: lowercase = true, strip_accents: strips } = await tokenizerSettings(files);
    return { pieces: lines.replace(/\r?\n$/, "").split(/\r?\n/), lowercase, stripAccents: strips ?? lowercase };
  }
  if ((await readTokenizerJson(kindSchema, files)).model.max_input_chars_per_word === undefined) return null;
  const { model, normalizer } = await readTokenizerJson(wordPieceSchema, files);
  const pieces = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  return { pieces, lowercase: normalizer.lowercase, stripAccents: normalizer.strip_accents ?? normalizer.lowercase };
}

async function hasMerges(files: CheckpointFiles): Promise<boolean> {
  if (!files.hasFile(TOKENIZER_JSON)) return files.hasFile("merges.txt");
  return "merges" in (await readTokenizerJson(z.object({ model: z.looseObject({}) }), files)).model;
}

/** The files decide, not the model's type: the multilingual MiniLM is a BERT with XLM-R's tokenizer. */
export async function bertText(files: CheckpointFiles): Promise<PairText> {
  if (await hasMerges(files)) {
    const tokenizer = await tokenizerFromJson(files);
    return { tokenizer, framing: XLMR_FRAMING, ids: idCount(tokenizer) };
  }
  const model = await readWordPiece(files);
  if (!model) {
    const tokenizer = await byPieceOrder(files, PIECES_FILE, true);
    return { tokenizer, framing: XLMR_FRAMING, ids: idCount(tokenizer) };
  }
  const [first, separator] = ["[CLS]", "[SEP]", UNKNOWN_PIECE].map((piece) => {
    const id = model.pieces.indexOf(piece);
    if (id < 0) throw new UserError(`The vocabulary of ${files.name} lacks ${piece}, which BERT's tokenizer needs.`);
    return id;
  });
  return {
    tokenizer: { kind: "wordPiece", file: new TextEncoder().encode(JSON.stringify(model)), fairseqIds: false },
    framing: { start: [first], between: [separator], end: [separator], segmented: true },
    ids: model.pieces.length,
  };
}
