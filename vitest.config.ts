import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{lib,cli,components}/**/*.test.{ts,tsx}"],
    globalSetup: "lib/testing/default-packs.ts",
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
