import { defineConfig } from "vitest/config";

// The unit tests leave out the command line and the public corpora.
export default defineConfig(({ mode }) => ({
  test: {
    include: [`{lib,components${mode === "unit" ? "" : ",cli"}}/**/*.test.{ts,tsx}`],
    env: mode === "unit" ? { ERRATA_DATA: "" } : {},
    globalSetup: "testing/default-packs.ts",
    // Vitest would leave a core idle, and on two cores that doubles the time.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
