// Tests have no types to check, so a name that moved would otherwise fail only when its test is reached.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./run.js";

const tests = ["lib", "cli", "components", "e2e"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(test|spec)\.tsx?$|^support.*\.ts$/.test(name))
    .map((name) => join(ROOT, folder, name)),
);
await build({
  entryPoints: tests,
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  outdir: "unwritten",
  write: false,
  logLevel: "error",
}).catch(() => process.exit(1));
