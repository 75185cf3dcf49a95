import { tabulate } from "../../base/arrays.ts";

const isPrintable = (byte: number): boolean => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
const UNPRINTABLE = tabulate(256, (byte) => byte).filter((byte) => !isPrintable(byte));

/** By byte. Byte-level BPE writes a printable byte as itself, and the others in order from U+0100. */
export const BYTE_CHARACTERS = tabulate(256, (byte) =>
  String.fromCharCode(isPrintable(byte) ? byte : 0x100 + UNPRINTABLE.indexOf(byte)),
);

/** By byte, the piece that byte fallback writes for it. */
export const BYTE_PIECES = tabulate(256, (byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
