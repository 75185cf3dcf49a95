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

/** @returns {string | undefined} */
export function findFirefox() {
  return onPath(["firefox-esr", "firefox"]);
}

/**
 * @param {string[]} packages
 * @returns {boolean} False if this is not root on a system with apt.
 */
function installWithApt(packages) {
  if (process.getuid?.() !== 0 || !onPath(["apt-get"])) return false;
  run("apt-get", ["update"]);
  run("apt-get", ["install", "-y", "--no-install-recommends", ...packages], { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}

/** @returns {void} */
export function installChromium() {
  if (findChromium() || installWithApt(["chromium", "chromium-headless-shell"])) return;
  runTool("@playwright/test/cli.js", ["install", "chromium"]);
}

/** @returns {void} */
export function installFirefoxAndWebKit() {
  const programs = {
    "firefox-esr": findFirefox(),
    "webkit2gtk-driver": onPath(["WebKitWebDriver"]),
    xvfb: onPath(["xvfb-run"]),
    xauth: onPath(["xauth"]),
  };
  const missing = Object.entries(programs).flatMap(([name, path]) => (path ? [] : [name]));
  if (missing.length === 0 || installWithApt(missing)) return;
  console.error("This check needs Linux, with Firefox, WebKitGTK's driver and Xvfb. On Debian, run:");
  console.error(`  sudo apt-get install ${missing.join(" ")}`);
  process.exit(1);
}
