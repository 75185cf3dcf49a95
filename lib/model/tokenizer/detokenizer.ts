import { tabulate } from "../../base/arrays.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { PIECE_TYPE, readSentencePieceModel } from "./model-file.ts";
import { SPACE } from "./normalize.ts";

/** The text that each id adds, with its spaces. A special token adds none, as with `skip_special_tokens`. */
export type Detokenizer = (ids: readonly number[]) => string[];

const SPECIAL = new Set(["<s>", "</s>", "<pad>", "<unk>", "<mask>"]);

/** Byte-level BPE writes a printable byte as itself, and the others in order from U+0100. */
function bytesByCharacter(): Map<string, number> {
  let next = 0x100;
  const isPrintable = (byte: number): boolean => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
  return new Map(tabulate(256, (byte) => [String.fromCharCode(isPrintable(byte) ? byte : next++), byte]));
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
  const pieces = await piecesById(tokenizer, read);
  if (tokenizer.kind === "sentencePiece") return (ids) => ids.map((id) => pieces[id]?.replaceAll(SPACE, " ") ?? "");
  const bytes = bytesByCharacter();
  return (ids) => {
    // A character that is split over tokens goes to the one that completes it.
    const decoder = new TextDecoder();
    return ids.map((id, index) =>
      decoder.decode(
        Uint8Array.from(pieces[id] ?? "", (character) => bytes.get(character)!),
        { stream: index < ids.length - 1 },
      ),
    );
  };
}
