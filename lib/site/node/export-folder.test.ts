import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { replaceExport } from "./export-folder.ts";
import { sizeWarning } from "./export-site.ts";
import { textFile } from "./site.ts";

let folder: string;
beforeEach(() => void (folder = scratchFolder(onTestFinished)));

const siteOf = (files) => new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)]));
const exportFiles = (files, force = false) => replaceExport(folder, siteOf(files), { force });
const put = (name, text) => writeFileSync(join(folder, name), text);
const contents = () =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

it.each([1, 2])("replaces an export of format %i, and keeps what the user put beside it", async (version) => {
  cpSync(`fixtures/stored/export-v${version}`, folder, { recursive: true });
  put("CNAME", "mine");
  expect(await exportFiles({ "index.html": "second" })).toBe(6);
  expect(contents()).toEqual({ "index.html": "second", CNAME: "mine" });
});

it("writes among other files only by force, and deletes none of them", async () => {
  put("index.html", "mine");
  put("thesis.tex", "mine");
  await expect(exportFiles({ "index.html": "site" })).rejects.toThrow(/neither an empty folder.*option "force"/);
  await exportFiles({ "index.html": "site" }, true);
  await exportFiles({ "index.html": "again" });
  expect(contents()).toEqual({ "index.html": "again", "thesis.tex": "mine" });
});

it.each(["404.html", "new.js"])("changes nothing if the user's %s is in the way, unless forced", async (name) => {
  await exportFiles({ "index.html": "first", "404.html": "first" });
  put(name, "mine");
  const [before, next] = [contents(), { "index.html": "second", "404.html": "second", "new.js": "second" }];
  await expect(exportFiles(next)).rejects.toThrow(
    `since the last one: ${name}. Move that away, or pass the option "force".`,
  );
  expect(contents()).toEqual(before);
  await exportFiles(next, true);
  expect(contents()).toEqual(next);
});

it("keeps a file that it no longer needs if the user has changed it", async () => {
  await exportFiles({ "a.js": "first", "b.js": "first" });
  put("a.js", "mine");
  await exportFiles({ "c.js": "second" });
  expect(contents()).toEqual({ "a.js": "mine", "c.js": "second" });
});

it("needs no force after an export that stopped", async () => {
  await exportFiles({ "a.js": "first" });
  const failing = siteOf({ "a.js": "second", "b.js": "second" }).set("c.js", () => Promise.reject(new Error("Stop")));
  await expect(replaceExport(folder, failing)).rejects.toThrow("Stop");
  await exportFiles({ "a.js": "third" });
  expect(contents()).toEqual({ "a.js": "third" });
});

it("names the remedy for a damaged record", async () => {
  await exportFiles({ "a.js": "first" });
  put(".errata-export.json", '{"vers');
  await expect(exportFiles({ "a.js": "second" })).rejects.toThrow(/cut short.*option "force"/);
  await exportFiles({ "a.js": "second" }, true);
  expect(contents()).toEqual({ "a.js": "second" });
});

it("warns of a site that GitHub Pages would not take", () => {
  expect([sizeWarning(990e6), sizeWarning(1.2e9)]).toEqual([undefined, expect.stringMatching(/1.20 GB.*GitHub Pages/)]);
});
