import { UserError } from "../../base/errors.ts";
import { type Bytes, unzippedBlocks } from "./bytes.ts";

/** What reading a file through has shown of its text. */
export interface TextFacts {
  encoding: string;
  /** Carriage returns inside lines, which are read as spaces. */
  strayReturns: number;
}

export const newFacts = (): TextFacts => ({ encoding: "UTF-8", strayReturns: 0 });

/** What editors and spreadsheets save, from the detector's name to `TextDecoder`'s. */
const ENCODINGS: Record<string, string> = {
  "utf-8": "UTF-8",
  "utf-8-sig": "UTF-8",
  "utf-16": "UTF-16LE",
  "utf-16-le": "UTF-16LE",
  "utf-16-be": "UTF-16BE",
  cp1252: "Windows-1252",
  "mac-roman": "Macintosh",
};

const OTHER_KINDS: [RegExp, string][] = [
  [/\.(xls|xlsb|ods|numbers)$/i, "a kind of workbook that is not read. Save it as .xlsx or CSV"],
  [/\.(docx?|odt|pdf|rtf|pages)$/i, "a formatted document. Save it as plain text, with one sentence a line"],
  [/\.(zip|tar|tgz|tar\.gz|bz2|xz|zst|7z|rar)$/i, "an archive. Unpack it first; only .gz is read as it is"],
  [/\.(parquet|arrow|feather)$/i, "a binary table. Save it as CSV or JSON Lines"],
];

export function notText(name: string): UserError {
  const kind =
    OTHER_KINDS.find(([ending]) => ending.test(name))?.[1] ?? "binary, or has zero bytes or control codes in its text";
  return new UserError(`${name} is ${kind}.`);
}

/** A file's text, piece by piece. ASCII reads alike in them all, so the detector is loaded for the first block that is more. */
export async function* decode(bytes: Bytes, name: string, facts: TextFacts = newFacts()): AsyncGenerator<string> {
  const blocks = unzippedBlocks(bytes, name);
  let decoder = new TextDecoder();
  function textOf(block?: Uint8Array): string {
    let text: string;
    try {
      // Node gets Windows-1252 right only as a stream.
      text = decoder.decode(block, { stream: block !== undefined });
    } catch (cause) {
      const fault = `${name} starts as ${facts.encoding} text, but is cut short or has bytes of another encoding.`;
      throw new UserError(`${fault} Save all of it as UTF-8.`, { cause });
    }
    if (text.includes("\0")) throw notText(name);
    return text;
  }

  for await (let block of blocks) {
    if (!decoder.fatal && !isAscii(block)) {
      // The next block too, since a character may lie across the two.
      const next = await blocks.next();
      if (!next.done) block = joined(block, next.value);
      facts.encoding = await encodingOf(block, name);
      decoder = new TextDecoder(facts.encoding, { fatal: true });
    }
    yield textOf(block);
  }
  yield textOf();
}

function isAscii(block: Uint8Array): boolean {
  for (let index = 0; index < block.length; index++) if (block[index] === 0 || block[index] > 0x7f) return false;
  return true;
}

function joined(first: ArrayLike<number>, second: Uint8Array): Uint8Array<ArrayBuffer> {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

async function encodingOf(block: Uint8Array, name: string): Promise<string> {
  const { chardet } = await import("jschardet");
  // The detector takes a text that starts with "BMW" for a bitmap, so blank lines go first.
  const sample = block[0] > 0x7f ? block : joined([10, 10], block);
  const { encoding } = chardet.detect(sample, { includeEncodings: Object.keys(ENCODINGS), compatNames: false });
  if (encoding === null) throw notText(name);
  return encoding === "utf-16" && block[0] === 0xfe ? "UTF-16BE" : ENCODINGS[encoding];
}
