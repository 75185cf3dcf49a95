import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runTool } from "./run.js";

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/**
 * Chromium on PATH. Nothing means Playwright's own.
 * @returns {string | undefined}
 */
export function findChromium() {
  return onPath(["chromium", "chromium-browser"]);
}

/**
 * The headless shell opens no window for each test, which saves much of their time.
 * @returns {string | undefined}
 */
export function findTestBrowser() {
  return onPath(["chromium-headless-shell"]) ?? findChromium();
}

/** @returns {void} */
export function installChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && onPath(["apt-get"])) {
    run("apt-get", ["update"]);
    const packages = ["chromium", "chromium-headless-shell"];
    run("apt-get", ["install", "-y", "--no-install-recommends", ...packages], { DEBIAN_FRONTEND: "noninteractive" });
  } else runTool("@playwright/test/cli.js", ["install", "chromium"]);
}
