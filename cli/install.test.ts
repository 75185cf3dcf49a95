import { execFile, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { packagePath } from "../lib/node/home.ts";
import { scratchFolder } from "../lib/testing/cli.ts";
import { addressOf } from "../lib/testing/serve.ts";

// The settings of the npm that runs the tests must not reach the one that stands for a user's.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|config_local)|NODE_ENV$|INIT_CWD$)/.test(name)),
);
const env = { ...userEnv, ONNXRUNTIME_NODE_INSTALL: "skip" };
const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd, env });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

async function install(...args) {
  const folder = scratchFolder(onTestFinished);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await npm(folder, "install", "--prefer-offline", ...args);
  return folder;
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

  const server = spawn(
    process.execPath,
    [join(folder, "node_modules/errata/dist/cli/main.js"), "serve", "--port", "0"],
    { cwd: folder },
  );
  onTestFinished(() => server.kill());
  const address = await addressOf(server);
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

it(
  "installs from a tarball; without the native runtime, its commands and the docs' example work",
  { timeout: 300_000 },
  async () => {
    const packed = scratchFolder(onTestFinished);
    const { stdout } = await npm(packagePath(), "pack", "--silent", "--ignore-scripts", "--pack-destination", packed);
    const folder = await install(join(packed, stdout.trim().split("\n").at(-1)), "--omit=optional");
    expect(await expectCommandsToWork(folder)).toContain("runs on onnxruntime-web");

    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(packagePath("docs/library.md"), "utf8"));
    writeFileSync(join(folder, "example.ts"), example);
    await node(
      folder,
      packagePath("node_modules/typescript/bin/tsc"),
      "example.ts",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2023",
    );
    expect((await node(folder, "example.js")).stdout).toMatch(/a: 0.92 → 0.06\n.*2, 5, 1, 8, 2, 8/s);
  },
);

it("installs the last commit from a git URL", { timeout: 400_000 }, async () => {
  await expectCommandsToWork(await install(`git+${pathToFileURL(packagePath(".git"))}`));
});
