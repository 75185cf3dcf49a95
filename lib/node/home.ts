import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

/** Where models and downloads are kept: `ERRATA_HOME`, or else the user's cache folder. */
export function errataHome(): string {
  return resolve(process.env.ERRATA_HOME || envPaths("errata", { suffix: "" }).cache);
}

/** A path inside the installed package, whether this module runs from the source or from `dist`. */
export function packagePath(...parts: string[]): string {
  const above = dirname(dirname(dirname(fileURLToPath(import.meta.url))));
  return join(existsSync(join(above, "package.json")) ? above : dirname(above), ...parts);
}
