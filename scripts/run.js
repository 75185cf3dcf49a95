// The scripts in this folder run before anything is installed or compiled, so they are plain JavaScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/**
 * Runs a program in the checkout, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs a script from node_modules, with no shell.
 * @param {string} script
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function runTool(script, args, env) {
  run(process.execPath, [join(ROOT, "node_modules", script), ...args], env);
}

/**
 * Does `work` unless `stamp` shows that it was done for these files and folders as they now are.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void} work
 * @returns {void}
 */
export function whenChanged(stamp, inputs, work) {
  const hash = createHash("sha256");
  for (const input of inputs.map((name) => join(ROOT, name))) {
    const names = statSync(input).isDirectory() ? readdirSync(input, { recursive: true, encoding: "utf8" }) : [""];
    for (const name of names.sort()) {
      const path = join(input, name);
      if (statSync(path).isFile() && !/\.test\.tsx?$/.test(name)) hash.update(name).update(readFileSync(path));
    }
  }
  const [path, checksum] = [join(ROOT, stamp), hash.digest("hex")];
  if (existsSync(path) && readFileSync(path, "utf8") === checksum) return;
  work();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, checksum);
}
