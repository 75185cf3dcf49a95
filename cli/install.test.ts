import { execFile, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { packagePath } from "../lib/node/home.ts";
import { ORDINARY_TEXT } from "../lib/text/english/ordinary-text.ts";
import { findTestBrowser } from "../scripts/browser.js";
import { scratchFolder } from "../testing/cli.ts";
import { addressOf } from "../testing/serve.ts";

// The settings of the npm that runs the tests must not reach the one that stands for a user's.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|config_local)|NODE_ENV$|INIT_CWD$)/.test(name)),
);
const env = { ...userEnv, ONNXRUNTIME_NODE_INSTALL: "skip" };
const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd, env });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

async function install(folder, ...args) {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await npm(folder, "install", "--prefer-offline", ...args);
  return folder;
}

function serve(folder) {
  const main = join(folder, "node_modules/errata/dist/cli/main.js");
  const server = spawn(process.execPath, [main, "serve", "--port", "0"], { cwd: folder });
  onTestFinished(() => server.kill());
  return addressOf(server);
}

/** Gives what `errata analyze` wrote to standard error. */
async function expectCommandsToWork(folder) {
  const { stdout, stderr } = await npm(
    folder,
    "exec",
    "--no",
    "--",
    "errata",
    "analyze",
    "--clean",
    "She ate an apple.",
    "--error",
    "article",
  );
  expect(stdout).toContain("falls from");

  const address = await serve(folder);
  const script = /src="(\/_next[^"]+)"/.exec(await (await fetch(address)).text())[1];
  for (const path of [
    script,
    "runtime/ort-wasm-simd-threaded.wasm",
    "taggers/en.json",
    "probes/t5-small/en-de.default.json",
  ]) {
    expect([path, (await fetch(new URL(path, address), { method: "HEAD" })).status]).toEqual([path, 200]);
  }
  return stderr;
}

describe("a tarball, installed without the native runtime", () => {
  const folder = scratchFolder(afterAll);
  const manual = readFileSync(packagePath("docs/library.md"), "utf8");
  const examples = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  const isForBrowser = (code) => code.includes('"errata/browser"');
  const programs = {
    manual: examples.filter((code) => !isForBrowser(code)).join("\n"),
    browser: examples.filter(isForBrowser).join("\n"),
    released: readFileSync(packagePath("fixtures/programs/release-1.ts.txt"), "utf8"),
  };

  beforeAll(async () => {
    const { stdout } = await npm(packagePath(), "pack", "--silent", "--ignore-scripts", "--pack-destination", folder);
    await install(folder, join(folder, stdout.trim().split("\n").at(-1)), "--omit=optional");
    for (const [name, code] of Object.entries(programs)) writeFileSync(join(folder, `${name}.ts`), code);
    writeFileSync(join(folder, "en.txt"), "The house is small.\nThe dog is in the garden.\n");
    writeFileSync(join(folder, "de.txt"), "Das Haus ist klein.\nDer Hund ist im Garten.\n");
    writeFileSync(join(folder, "sentences.txt"), ORDINARY_TEXT.trim().split("\n").slice(0, 40).join("\n"));
    const files = Object.keys(programs).map((name) => `${name}.ts`);
    await node(
      folder,
      packagePath("node_modules/typescript/bin/tsc"),
      ...files,
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2023",
    );
  });

  it("runs its commands", async () => {
    expect(await expectCommandsToWork(folder)).toContain("runs on onnxruntime-web");
  });

  it("runs the manual's examples", async () => {
    const { stdout } = await node(folder, "manual.js");
    expect(stdout).toMatch(/^a: 0\.9\d → 0\.0\d\nControl “\w+” ends at 0\.\d+\nRobustness Heads: (\d, ){5}\d\n/);
    expect(stdout).toMatch(
      /Sie .* Apfel im Garten\.\n512\nDamage 0\.0\d+, of which 0 is left once the word is patched\nPrepositions: \d+, ending at 0\.\d+\n100(\.0+\d*)?\n7\n(true|false)/,
    );
  });

  it("runs a program that was written for the first release", async () => {
    const { stdout } = await node(folder, "released.js");
    expect(stdout).toMatch(/^a: 0\.9\d\n1 2\nDas Haus ist klein\.\n100(\.0+\d*)?\n4\ntrue true\n1\n$/);
  });

  it("runs the manual's example in another page, once bundled", async () => {
    const outdir = join(folder, "page");
    const entryPoints = [join(folder, "browser.js")];
    await build({ entryPoints, outdir, bundle: true, splitting: true, format: "esm", platform: "browser" });
    const [address, browser] = [await serve(folder), await chromium.launch({ executablePath: findTestBrowser() })];
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.route(`${address}mine/*.js`, (route) =>
      route.fulfill({ path: join(outdir, basename(route.request().url())) }),
    );
    await page.route(`${address}mine/`, (route) => route.fulfill({ contentType: "text/html", body: "<body></body>" }));
    await page.goto(`${address}mine/`);
    await page.evaluate('import("./browser.js").then(() => {})');
    expect(await page.locator("body").innerText()).toMatch(/^0\.9\d → 0\.0\d: Sie .* Apfel im Garten\.$/);
  });
});

it("installs the last commit from a git URL", { timeout: 400_000 }, async () => {
  await expectCommandsToWork(await install(scratchFolder(onTestFinished), `git+${pathToFileURL(packagePath(".git"))}`));
});
