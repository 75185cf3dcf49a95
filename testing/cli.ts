import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { packagePath } from "../lib/node/home.ts";

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
  cwd?: string;
}

/** Starts the built command line, as `npx errata` does. */
export function startErrata(args: string[], { env, cwd }: RunOptions = {}): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [packagePath("dist/cli/main.js"), ...args], { cwd, env: { ...process.env, ...env } });
}

export async function errata(
  args: string[],
  options: RunOptions = {},
): Promise<{ status: number; stdout: string; stderr: string }> {
  const child = startErrata(args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: status as number, stdout, stderr };
}

/** An empty folder. Pass the test runner's hook that should remove it. */
export function scratchFolder(after: (cleanUp: () => void) => void): string {
  const folder = mkdtempSync(join(tmpdir(), "errata-test-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
