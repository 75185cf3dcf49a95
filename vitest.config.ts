import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const RUNS_A_MODEL = /openAnalyzer|openSetup|openTinySetup|openDivergenceTagger|addPack|nodeRuntime/;

/** The library's tests that load no model. */
function unitTests(): string[] {
  return readdirSync("lib", { recursive: true, encoding: "utf8" })
    .map((name) => `lib/${name.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".test.ts") && !RUNS_A_MODEL.test(readFileSync(path, "utf8")));
}

export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === "unit"
      ? { include: unitTests(), env: { ERRATA_DATA: "" } }
      : { include: ["{lib,cli,components}/**/*.test.{ts,tsx}"], globalSetup: "testing/default-packs.ts" }),
    // Vitest would leave a core idle, and on two cores that doubles the time.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
