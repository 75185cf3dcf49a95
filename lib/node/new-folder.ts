import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { UserError } from "../base/errors.ts";
import { fileError } from "./files.ts";

export function requireUnused(folder: string): void {
  if (!existsSync(folder) || (statSync(folder).isDirectory() && readdirSync(folder).length === 0)) return;
  throw new UserError(`${folder} is in use. Give a new or empty folder.`);
}

/** The folder appears whole or not at all: `fill` writes to a draft beside it. */
export async function writeNewFolder<T>(folder: string, fill: (draft: string) => Promise<T>): Promise<T> {
  requireUnused(folder);
  const path = resolve(folder);
  const refuse = (error: unknown): Promise<never> => Promise.reject(fileError(`write ${folder}`, error));
  await mkdir(dirname(path), { recursive: true }).catch(refuse);
  const draft = await mkdtemp(`${path}.draft-`).catch(refuse);
  const discard = (): void => rmSync(draft, { recursive: true, force: true });
  process.on("exit", discard);
  try {
    const inner = resolve(draft, "folder");
    await mkdir(inner);
    const result = await fill(inner);
    await rename(inner, path).catch(refuse);
    return result;
  } finally {
    process.off("exit", discard);
    await rm(draft, { recursive: true, force: true });
  }
}
