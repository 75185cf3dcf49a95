import { defineConfig } from "@playwright/test";
import { findTestBrowser } from "./scripts/browser.js";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/setup.ts",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: findTestBrowser(),
      // A software WebGPU adapter, which the page uses only when asked; and a name for this machine that is not secure.
      args: ["--enable-unsafe-webgpu", "--host-resolver-rules=MAP plain.test 127.0.0.1"],
    },
  },
});
