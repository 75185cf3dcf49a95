import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { BYTE_CHARACTERS, BYTE_PIECES } from "./byte-characters.ts";
import { type Definition, isByteLevel, readDefinition } from "./json/definition.ts";
import { PIECE_TYPE, readSentencePieceModel } from "./model-file.ts";
import { SPACE } from "./normalize.ts";

/** The text that each id adds, with its spaces. A special token adds none, as with `skip_special_tokens`. */
export type Detokenizer = (ids: readonly number[]) => string[];

const SPECIAL = new Set(["<s>", "</s>", "<pad>", "<unk>", "<mask>"]);

const utf8 = new TextEncoder();

const byteLevelBytes = (piece: string): number[] =>
  Array.from(piece, (character) => BYTE_CHARACTERS.indexOf(character));

function fromBytes(bytesOf: (id: number) => Iterable<number>): Detokenizer {
  return (ids) => {
    // A character that is split over tokens goes to the one that completes it.
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    return ids.map((id, index) => decoder.decode(Uint8Array.from(bytesOf(id)), { stream: index < ids.length - 1 }));
  };
}

function jsonDetokenizer({ added, pieces, preTokenizers, byteFallback, space }: Definition): Detokenizer {
  const addedTexts = new Map(added.map(({ id, content, special }) => [id, special ? "" : content]));
  const spaced = (text: string): Uint8Array => utf8.encode(space ? text.replaceAll(space, " ") : text);
  return fromBytes((id) => {
    if (addedTexts.has(id)) return spaced(addedTexts.get(id)!);
    // A model may have more rows than its tokenizer has ids.
    const piece = pieces[id] ?? "";
    if (byteFallback && BYTE_PIECES.includes(piece)) return [BYTE_PIECES.indexOf(piece)];
    return isByteLevel(preTokenizers) ? byteLevelBytes(piece) : spaced(piece);
  });
}

async function piecesById(tokenizer: Manifest["tokenizer"], read: ReadFile): Promise<(string | undefined)[]> {
  if (tokenizer.vocabulary) {
    const ids = JSON.parse(new TextDecoder().decode(await read(tokenizer.vocabulary))) as Record<string, number>;
    const pieces: string[] = [];
    for (const [text, id] of Object.entries(ids)) if (!SPECIAL.has(text)) pieces[id] = text;
    return pieces;
  }
  const pieces = readSentencePieceModel(await read(tokenizer)).pieces.map(({ text, type }) =>
    type === PIECE_TYPE.control || type === PIECE_TYPE.unknown ? undefined : text,
  );
  return tokenizer.fairseqIds ? [undefined, ...pieces] : pieces;
}

export async function loadDetokenizer(tokenizer: Manifest["tokenizer"], read: ReadFile): Promise<Detokenizer> {
  if (tokenizer.kind === "json") return jsonDetokenizer(readDefinition(await read(tokenizer)));
  const pieces = await piecesById(tokenizer, read);
  if (tokenizer.kind === "sentencePiece") return (ids) => ids.map((id) => pieces[id]?.replaceAll(SPACE, " ") ?? "");
  return fromBytes((id) => byteLevelBytes(pieces[id] ?? ""));
}
