import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{lib,cli,components}/**/*.test.{ts,tsx}"],
    globalSetup: "testing/default-packs.ts",
    // Vitest would leave a core idle, and on two cores that doubles the time.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
