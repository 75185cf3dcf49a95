import { constants, createReadStream } from "node:fs";
import { access, mkdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { UserError } from "../../lib/base/errors.ts";
import { fileError, readJson } from "../../lib/node/files.ts";

/** Enough for the first record of a file of JSON lines. */
const START_BYTES = 2 ** 21;

/** What a command writes, and how to tell an earlier one from a user's other files. */
export interface OutputKind {
  /** As in "it is not a study". */
  name: string;
  /** `start` is the file's first text. It may throw, which means no. Left out, nothing tells it from a corpus. */
  recognises?(start: string, path: string): boolean | Promise<boolean>;
}

export interface OutputOptions {
  /** Files that it may not replace, even by force. */
  inputs?: readonly (string | undefined)[];
  /** Lets it replace a file of another kind. */
  force?: boolean;
}

function hasKeys(value: unknown, keys: readonly string[]): boolean {
  return keys.every((key) => Object.hasOwn(Object(value) as object, key));
}

/** Every file of ours starts so. This spares us reading the whole of a corpus to learn that it is not one. */
export function startsVersioned(start: string): boolean {
  return /^\s*\{\s*"version"\s*:/.test(start);
}

/** A JSON file of any version that has these keys. */
export function jsonKind(name: string, keys: readonly string[]): OutputKind {
  return { name, recognises: async (start, path) => startsVersioned(start) && hasKeys(await readJson(path), keys) };
}

/** A file of JSON lines whose first has these keys. */
export function jsonLinesKind(name: string, keys: readonly string[]): OutputKind {
  return { name, recognises: (start) => hasKeys(JSON.parse(start.split("\n", 1)[0]), keys) };
}

/** Fails before hours of work, where writing would fail after them. `inputs` are files that it may not replace. */
export async function checkWritable(path: string, inputs: OutputOptions["inputs"] = []): Promise<void> {
  const files = [path, ...inputs.filter((input) => input !== undefined)];
  const [existing, ...others] = await Promise.all(files.map((file) => stat(file).catch(() => null)));
  if (existing && !existing.isFile()) {
    throw new UserError(`Cannot write ${path}: it is ${existing.isDirectory() ? "a folder" : "not a plain file"}.`);
  }
  if (existing && others.some((other) => other?.ino === existing.ino && other.dev === existing.dev)) {
    throw new UserError(`Cannot write ${path}: it is also the input.`);
  }
  if (/(^|[\\/])$/.test(path)) throw new UserError(`Cannot write "${path}": it has no file name.`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}

/** Whether there is no such file, or an empty one, as `mktemp` makes. */
export async function isVacant(path: string): Promise<boolean> {
  return !(await stat(path).catch(() => null))?.size;
}

export function startOf(path: string): Promise<string> {
  return text(createReadStream(path, { end: START_BYTES }));
}

async function isOfKind(path: string, kind: OutputKind): Promise<boolean> {
  try {
    return (await kind.recognises?.(await startOf(path), path)) ?? false;
  } catch {
    return false;
  }
}

/** Refuses a path that cannot be written, or that holds something other than an earlier output of this kind. */
export async function checkOutput(path: string, kind: OutputKind, { inputs, force }: OutputOptions): Promise<void> {
  await checkWritable(path, inputs);
  if (force || (await isVacant(path)) || (await isOfKind(path, kind))) return;
  const reason = kind.recognises ? `is not ${kind.name}` : `nothing shows that it is ${kind.name} and not a corpus`;
  throw new UserError(`${path} exists, and ${reason}. Write elsewhere, or add --force to replace it.`);
}
