import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { appendFile, mkdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../base/errors.ts";
import { parseJson, parseVersioned, parseWith } from "../base/parse.ts";
import type { SavedWork, SaveOptions } from "../base/saved-work.ts";
import { fileError, followLink, writeWhole } from "./files.ts";

// The work towards an output is kept beside it, in OUTPUT.unfinished/JOB, where JOB is a checksum of all that decides
// the result. So a run can meet only its own work, and never spoils another's.
//
//   state               a line of JSON, and then the bytes of the blocks whose lengths it lists
//   translations.jsonl  the batches that were translated since that state

const VERSION = 1;

const headSchema = z.object({
  version: z.literal(VERSION),
  blocks: z.array(z.int().nonnegative()),
  state: z.unknown(),
});

const SECONDS_BETWEEN_SAVES = { least: 1, most: 30 };
/** Within those bounds, the share of the time that goes to saving. */
const SAVING_SHARE = 0.01;

/** JSON alone would give every map or set, such as a probe's calibration, as `{}`. */
const listed = (_: string, value: unknown): unknown =>
  value instanceof Map || value instanceof Set ? [...value] : value;

const sha256 = (value: unknown): string => createHash("sha256").update(JSON.stringify(value, listed)).digest("hex");

/** Of a corpus as it was read, so that it covers every flag and file that had a part in the reading. */
export async function checksumOfItems(items: AsyncIterable<unknown>): Promise<string> {
  const hash = createHash("sha256");
  for await (const item of items) hash.update(JSON.stringify(item));
  return hash.digest("hex");
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

function firstLine(descriptor: number): Buffer {
  for (let length = 65_536; ; length *= 4) {
    const bytes = readAt(descriptor, 0, length);
    const end = bytes.indexOf("\n");
    if (end >= 0 || bytes.length < length) return end >= 0 ? bytes.subarray(0, end + 1) : bytes;
  }
}

/** One at a time, since together they can be larger than a buffer. */
function* readBlocks(descriptor: number, position: number, lengths: readonly number[]): Generator<Uint8Array> {
  for (const length of lengths) {
    const block = readAt(descriptor, position, length);
    if (block.length < length) throw new RangeError("It is cut short.");
    position += length;
    yield block;
  }
}

function readTranslations(path: string): Map<string, unknown[]> {
  const batches = new Map<string, unknown[]>();
  for (const line of existsSync(path) ? readFileSync(path, "utf8").split("\n") : []) {
    try {
      const { version, key, translations } = JSON.parse(line) as Record<string, unknown>;
      if (version === VERSION) batches.set(key as string, translations as unknown[]);
    } catch {
      // A kill cut this line, so its batch is translated again.
    }
  }
  return batches;
}

export class UnfinishedWork implements SavedWork {
  private readonly statePath: string;
  private readonly translationsPath: string;
  private readonly translated: Map<string, unknown[]>;
  /** The first is due at once: it is small, and shows early whether the disk takes it. */
  private nextSave = 0;

  /** Nothing is written until there is something to keep. */
  constructor(readonly folder: string) {
    this.statePath = join(folder, "state");
    this.translationsPath = join(folder, "translations.jsonl");
    this.translated = readTranslations(this.translationsPath);
  }

  /** `job` is plain data that tells this run from one with another result. */
  static async beside(output: string, job: unknown): Promise<UnfinishedWork> {
    return new UnfinishedWork(join(`${await followLink(output)}.unfinished`, sha256(job).slice(0, 16)));
  }

  hasWork(): boolean {
    return existsSync(this.statePath) || existsSync(this.translationsPath);
  }

  /** The folders of other jobs that were meant for the same output. */
  others(): string[] {
    const parent = dirname(this.folder);
    const folders = existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];
    return folders.filter((folder) => folder !== this.folder);
  }

  restore<State>(schema: z.ZodType<State>, use: (state: State, blocks: Iterator<Uint8Array>) => void): void {
    if (!existsSync(this.statePath)) return;
    const descriptor = openSync(this.statePath, "r");
    try {
      const line = firstLine(descriptor);
      const { state, blocks } = parseVersioned(headSchema, VERSION, parseJson(line, "It"), "It");
      use(parseWith(schema, state, "It"), readBlocks(descriptor, line.length, blocks));
    } catch (cause) {
      if (!(cause instanceof UserError || cause instanceof RangeError)) throw cause;
      const remedy = "Remove that folder to start again.";
      throw new UserError(`Cannot go on from the work in ${this.folder}. ${messageOf(cause)} ${remedy}`, { cause });
    } finally {
      closeSync(descriptor);
    }
  }

  isDue(): boolean {
    return performance.now() >= this.nextSave;
  }

  async save(state: object, { blocks = [], midway = false }: SaveOptions = {}): Promise<void> {
    const start = performance.now();
    const head = { version: VERSION, blocks: blocks.map(({ length }) => length), state };
    await writeWhole(this.statePath, [`${JSON.stringify(head)}\n`, ...blocks]);
    if (!midway) {
      this.translated.clear();
      await rm(this.translationsPath, { force: true });
    }
    const { least, most } = SECONDS_BETWEEN_SAVES;
    const seconds = (performance.now() - start) / 1000 / SAVING_SHARE;
    this.nextSave = performance.now() + 1000 * Math.min(most, Math.max(least, seconds));
  }

  /** The translations that an earlier run made of this batch, or else new ones, which are kept until the next save. */
  async remember<T>(batch: unknown, translate: () => Promise<T[]>): Promise<T[]> {
    const key = sha256(batch);
    const known = this.translated.get(key);
    if (known) return known as T[];
    const translations = await translate();
    try {
      await mkdir(this.folder, { recursive: true });
      // The line break comes first, to close a line that a kill cut.
      await appendFile(this.translationsPath, `\n${JSON.stringify({ version: VERSION, key, translations })}`);
    } catch (error) {
      throw fileError(`write ${this.translationsPath}`, error);
    }
    return translations;
  }

  /** For when the output is written. */
  async discard(): Promise<void> {
    await rm(this.folder, { recursive: true, force: true });
    // It stays if it holds another job's work.
    await rmdir(dirname(this.folder)).catch(() => undefined);
  }
}
