import { createReadStream, existsSync } from "node:fs";
import { appendFile, mkdir, rename, truncate } from "node:fs/promises";
import { dirname } from "node:path";
import { fileError } from "./files.ts";

const LINE_FEED = 10;
const WRITE_CHARACTERS = 65_536;

/** Cuts off a line that a kill left unfinished, and counts the rest. */
async function keepWholeLines(path: string): Promise<number> {
  let [lines, whole, read] = [0, 0, 0];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) {
      [lines, whole] = [lines + 1, read + at + 1];
    }
    read += chunk.length;
  }
  await truncate(path, whole);
  return lines;
}

/** Writes a file that is not there yet. It appears whole, and after a stop `lines` is told how many are done. */
export async function ensureLines(path: string, lines: (done: number) => AsyncIterable<string>): Promise<void> {
  if (existsSync(path)) return;
  const draft = `${path}.draft`;
  const refuse = (error: unknown): Promise<never> => Promise.reject(fileError(`write ${path}`, error));
  await mkdir(dirname(path), { recursive: true }).catch(refuse);
  let waiting = "";
  for await (const line of lines(existsSync(draft) ? await keepWholeLines(draft) : 0)) {
    waiting += `${line}\n`;
    if (waiting.length < WRITE_CHARACTERS) continue;
    await appendFile(draft, waiting).catch(refuse);
    waiting = "";
  }
  await appendFile(draft, waiting).catch(refuse);
  await rename(draft, path).catch(refuse);
}

export async function* after<T>(done: number, items: AsyncIterable<T>): AsyncGenerator<T> {
  let index = 0;
  for await (const item of items) if (index++ >= done) yield item;
}
