import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { UserError } from "../../base/errors.ts";

export const PIECE_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 } as const;
export const UNIGRAM = 1;
export const BPE = 2;

export interface Piece {
  text: string;
  score: number;
  type: number;
}

export interface NormalizerSpec {
  charsmap: Uint8Array;
  addDummyPrefix: boolean;
  removeExtraWhitespace: boolean;
}

export interface SentencePieceModel {
  algorithm: number;
  pieces: Piece[];
  normalizer: NormalizerSpec;
}

/** Calls the handler of each field number that has one, and skips the rest. */
function readMessage(bytes: Uint8Array, fields: Record<number, (reader: BinaryReader) => unknown>): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (field in fields) fields[field](reader);
    else reader.skip(wireType);
  }
}

function readPiece(bytes: Uint8Array): Piece {
  const piece: Piece = { text: "", score: 0, type: PIECE_TYPE.normal };
  readMessage(bytes, {
    1: (reader) => (piece.text = reader.string()),
    2: (reader) => (piece.score = reader.float()),
    3: (reader) => (piece.type = reader.int32()),
  });
  return piece;
}

/** Reads the fields of SentencePiece's `ModelProto` that encoding needs. */
export function readSentencePieceModel(bytes: Uint8Array): SentencePieceModel {
  const normalizer: NormalizerSpec = { charsmap: new Uint8Array(), addDummyPrefix: true, removeExtraWhitespace: true };
  const model: SentencePieceModel = { algorithm: UNIGRAM, pieces: [], normalizer };
  try {
    readMessage(bytes, {
      1: (reader) => model.pieces.push(readPiece(reader.bytes())),
      2: (reader) => readMessage(reader.bytes(), { 3: (spec) => (model.algorithm = spec.int32()) }),
      3: (reader) =>
        readMessage(reader.bytes(), {
          2: (spec) => (normalizer.charsmap = spec.bytes()),
          3: (spec) => (normalizer.addDummyPrefix = spec.bool()),
          4: (spec) => (normalizer.removeExtraWhitespace = spec.bool()),
        }),
    });
  } catch (error) {
    throw new UserError("The tokenizer file (.spm or .model) is cut short, or is not SentencePiece. Copy it again.", {
      cause: error,
    });
  }
  if (model.pieces.length === 0) throw new UserError("The tokenizer file holds no pieces.");
  return model;
}

/** Undoes `readSentencePieceModel`, for a model with the usual handling of spaces. */
export function writeSentencePieceModel(algorithm: number, pieces: readonly Piece[], charsmap: Uint8Array): Uint8Array {
  const { LengthDelimited, Bit32, Varint } = WireType;
  const writer = new BinaryWriter();
  for (const { text, score, type } of pieces) {
    writer.tag(1, LengthDelimited).fork();
    writer.tag(1, LengthDelimited).string(text).tag(2, Bit32).float(score).tag(3, Varint).int32(type).join();
  }
  writer.tag(2, LengthDelimited).fork().tag(3, Varint).int32(algorithm).join();
  writer.tag(3, LengthDelimited).fork().tag(2, LengthDelimited).bytes(charsmap).join();
  return writer.finish();
}
