import { defineConfig } from "@playwright/test";

export default defineConfig({
  // Not *.spec.ts, which `npm test` would run.
  testMatch: "*.check.ts",
  outputDir: "../../test-results/browsers",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
});
