import { UserError } from "../errors.ts";
import { hasWords } from "../text/words.ts";

export type Bytes = AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** Why the line cannot be used. Its text is then only its start. */
  fault?: string;
}

/** In UTF-16 units. Far more than any sentence that a model takes, and little enough to hold. */
export const MAX_LINE_LENGTH = 10_000;

/** The same for a line of JSON, which holds several sentences and a value for each word. */
export const MAX_RECORD_LENGTH = 1_000_000;

export function isBlank(line: Line): boolean {
  return !line.fault && !hasWords(line.text);
}

/** Splits UTF-8 at LF, CRLF or CR, and never holds more than a chunk and one line's limit. */
export async function* readLines(bytes: Bytes, name: string, limit: number = MAX_LINE_LENGTH): AsyncGenerator<Line> {
  let number = 1;
  let pending = "";
  let afterReturn = false;
  for await (const text of decode(bytes, name)) {
    if (text === "") continue;
    const parts = text.slice(afterReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        yield lineOf(number++, pending, limit);
        pending = "";
      }
      if (part.includes("\0")) {
        throw new UserError(`${name} is binary or UTF-16 (line ${number} has a zero byte). Save it as UTF-8 text.`);
      }
      pending += part.slice(0, limit + 1 - pending.length);
    }
  }
  if (pending !== "") yield lineOf(number, pending, limit);
}

function lineOf(number: number, text: string, limit: number): Line {
  if (text.length <= limit) return { number, text };
  return { number, text, fault: `longer than ${limit.toLocaleString("en")} characters` };
}

async function* decode(bytes: Bytes, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  function decodeChunk(chunk?: Uint8Array): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (cause) {
      throw new UserError(`${name} is not UTF-8 text: it is binary or in another encoding. Save it as UTF-8.`, {
        cause,
      });
    }
  }
  for await (const chunk of "getReader" in bytes ? chunksOf(bytes) : bytes) yield decodeChunk(chunk);
  yield decodeChunk();
}

/** Safari cannot iterate over a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}
