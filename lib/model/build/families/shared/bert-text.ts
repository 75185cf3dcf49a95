import { z } from "zod";
import type { CheckpointFiles } from "../../../checkpoint/checkpoint.ts";
import type { PairFraming } from "../../../pack/encoder-manifest.ts";
import { readDefinition } from "../../../tokenizer/json/definition.ts";
import type { TokenizerFiles } from "../../../tokenizer/load.ts";
import { type Frame, frameFromJson } from "./post-processor.ts";
import { fileSchema, type TokenizerJson } from "./tokenizer-definition.ts";
import { byPieceOrder, idCount } from "./tokenizer-files.ts";
import { piecesFromJson, readTokenizerJson, TOKENIZER_JSON, tokenizerFromJson } from "./tokenizer-json.ts";
import { readPart } from "./tokenizer-steps.ts";
import { checkUnigram } from "./unigram-json.ts";
import { idOfPiece, readWordPiece } from "./word-piece-files.ts";

export interface PairText {
  tokenizer: TokenizerFiles;
  framing: PairFraming;
  /** One more than the highest id that text can give. */
  ids: number;
}

/** `usualFrame` serves where no tokenizer.json gives one. */
type Reader = (
  files: CheckpointFiles,
  json: TokenizerJson | null,
  what: string,
) => Promise<{ tokenizer: TokenizerFiles; usualFrame(): Frame }>;

const PIECES_FILE = "sentencepiece.bpe.model";

/** `<s> A </s></s> B </s>`. */
const robertaFrame = (start: number, end: number): Frame => ({ start: [start], between: [end, end], end: [end] });

const roberta: Reader = async (files) => {
  const tokenizer = await tokenizerFromJson(files);
  const idOf = (piece: string): number => idOfPiece(readDefinition(tokenizer.file).pieces, piece, files);
  return { tokenizer, usualFrame: () => robertaFrame(idOf("<s>"), idOf("</s>")) };
};

const xlmRoberta: Reader = async (files, json, what) => {
  if (json) checkUnigram(json, what);
  const tokenizer = await (json ? piecesFromJson(files) : byPieceOrder(files, PIECES_FILE, true));
  return { tokenizer, usualFrame: () => robertaFrame(0, 2) };
};

const bert: Reader = async (files, json, what) => {
  const model = await readWordPiece(files, json, what);
  const idsOf = (piece: string): number[] => [idOfPiece(model.pieces, piece, files)];
  return {
    tokenizer: { kind: "wordPiece", file: new TextEncoder().encode(JSON.stringify(model)), fairseqIds: false },
    usualFrame: () => ({ start: idsOf("[CLS]"), between: idsOf("[SEP]"), end: idsOf("[SEP]") }),
  };
};

/** The files decide, not the model's type: the multilingual MiniLM is a BERT with XLM-R's tokenizer. */
function readerOf(files: CheckpointFiles, json: TokenizerJson | null): Reader {
  // An older tokenizer.json does not name its model's type.
  if (json) return "merges" in json.model ? roberta : Array.isArray(json.model.vocab) ? xlmRoberta : bert;
  return files.hasFile(PIECES_FILE) ? xlmRoberta : files.hasFile("merges.txt") ? roberta : bert;
}

export async function bertText(files: CheckpointFiles): Promise<PairText> {
  const what = `The ${TOKENIZER_JSON} of ${files.name}`;
  const json = files.hasFile(TOKENIZER_JSON)
    ? readPart(fileSchema, await readTokenizerJson(z.unknown(), files), "", what)
    : null;
  const { tokenizer, usualFrame } = await readerOf(files, json)(files, json, what);
  const frame = (json && frameFromJson(json, what)) ?? usualFrame();
  const ids = Math.max(
    idCount(tokenizer),
    ...Object.values(frame)
      .flat()
      .map((id) => id + 1),
  );
  return { tokenizer, framing: { ...frame, segmented: tokenizer.kind === "wordPiece" }, ids };
}
