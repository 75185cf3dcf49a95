import { UserError } from "../../base/errors.ts";
import { type ByteRange, type ByteSource, cutShort, readRange, readView } from "./byte-source.ts";

// Libraries give an entry's contents whole, or read each entry's own header to find its data. From the hub, that is a
// request for each tensor. So only the directory is read here, and an entry's header when its data is.

const SIGNATURES = { entry: 0x04034b50, listed: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
const BYTES = { entry: 30, listed: 46, end: 22, end64: 56, locator: 20 };
const LONGEST_COMMENT = 0xffff;
/** Stands for a number that the entry's ZIP64 field gives. */
const TOO_LARGE = 0xffffffff;

/** Part of a file. `range` is all that reading `data` may touch. */
export interface FilePart {
  data: ByteSource;
  range: ByteRange;
}

const long = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

async function findEnd(file: ByteSource): Promise<number> {
  for (const comment of [0, LONGEST_COMMENT]) {
    const start = Math.max(0, file.size - BYTES.end - comment);
    const tail = await readView(file, start, file.size - start);
    for (let at = tail.byteLength - BYTES.end; at >= 0; at--)
      if (tail.getUint32(at, true) === SIGNATURES.end) return start + at;
  }
  throw cutShort(file.name);
}

async function findDirectory(file: ByteSource): Promise<{ start: number; bytes: number }> {
  const tail = await readView(file, (await findEnd(file)) - BYTES.locator, BYTES.locator + BYTES.end);
  if (tail.getUint32(0, true) !== SIGNATURES.locator)
    return { bytes: tail.getUint32(BYTES.locator + 12, true), start: tail.getUint32(BYTES.locator + 16, true) };
  const end = await readView(file, long(tail, 8), BYTES.end64);
  if (end.getUint32(0, true) !== SIGNATURES.end64) throw cutShort(file.name);
  return { bytes: long(end, 40), start: long(end, 48) };
}

/** Replaces the numbers that were too large by those of the ZIP64 field, which is among the extra ones from `at` on. */
function widened(numbers: number[], directory: DataView, at: number): number[] {
  if (!numbers.includes(TOO_LARGE)) return numbers;
  while (directory.getUint16(at, true) !== 1) at += 4 + directory.getUint16(at + 2, true);
  let taken = 0;
  return numbers.map((number) => (number === TOO_LARGE ? long(directory, at + 4 + 8 * taken++) : number));
}

function* entriesOf(file: ByteSource, directory: DataView): Generator<{ name: string; start: number; size: number }> {
  for (let at = 0; at < directory.byteLength;) {
    if (directory.getUint32(at, true) !== SIGNATURES.listed) throw cutShort(file.name);
    if (directory.getUint16(at + 10, true) !== 0)
      throw new UserError(`${file.name} is a compressed archive. Unpack it, or save the model with save_pretrained.`);
    const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((field) => directory.getUint16(at + field, true));
    const narrow = [24, 20, 42].map((field) => directory.getUint32(at + field, true));
    const [, size, start] = widened(narrow, directory, at + BYTES.listed + nameBytes);
    yield {
      name: new TextDecoder().decode(new Uint8Array(directory.buffer, at + BYTES.listed, nameBytes)),
      start,
      size,
    };
    at += BYTES.listed + nameBytes + extraBytes + commentBytes;
  }
}

function dataOf(file: ByteSource, start: number, size: number): ByteSource {
  let dataStart: number | undefined;
  async function read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    if (dataStart === undefined) {
      const header = await readView(file, start, BYTES.entry);
      if (header.getUint32(0, true) !== SIGNATURES.entry) throw cutShort(file.name);
      dataStart = start + BYTES.entry + header.getUint16(26, true) + header.getUint16(28, true);
    }
    return readRange(file, dataStart + offset, length);
  }
  return { name: file.name, size, read };
}

/** The entries of an archive that is not compressed, by their paths. */
export async function listZip(file: ByteSource): Promise<Map<string, FilePart>> {
  const directory = await findDirectory(file);
  const listing = await readView(file, directory.start, directory.bytes);
  try {
    const entries = [...entriesOf(file, listing)].sort((a, b) => a.start - b.start);
    return new Map(
      entries.map(({ name, start, size }, index) => {
        const end = entries[index + 1]?.start ?? directory.start;
        if (start + size > end) throw cutShort(file.name);
        return [name, { data: dataOf(file, start, size), range: { start, end } }];
      }),
    );
  } catch (error) {
    throw error instanceof RangeError ? cutShort(file.name) : error;
  }
}
