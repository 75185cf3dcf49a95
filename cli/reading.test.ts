import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { addPack } from "../lib/model/node/add-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { errata, scratchFolder } from "../testing/cli.ts";
import { tinyFolder } from "../testing/tiny-models.ts";

const home = scratchFolder(afterAll);
beforeAll(() => addPack(tinyFolder("tiny-t5"), { models: new ModelFolder(join(home, "models")), id: "tiny" }));
const run = (...args) => errata(args, { env: { ERRATA_HOME: home } });
const fault = (name) => `fixtures/faults/${name}`;
const out = join(home, "out");
const TINY = ["--model", "tiny"];
const TAGGER = ["--tagger", "fixtures/taggers/aligned"];

function write(name, ...lines) {
  writeFileSync(join(home, name), lines.map((line) => `${line}\n`).join(""));
  return join(home, name);
}

it("filter writes a kept row as it came", async () => {
  const { stdout } = await run("diverge", "filter", fault("dialogue.tsv"), ...TAGGER, "--threshold", "1");
  expect(stdout).toBe(readFileSync(fault("dialogue.tsv"), "utf8"));
});

it("tag takes the columns that are named, and says so", async () => {
  const table = write("a.tsv", "a\tb\tc", "Il pleut.\tIt snows.\tIt rains.");
  const { stdout, stderr } = await run("diverge", "tag", table, ...TAGGER, "--columns", "3,1");
  expect(JSON.parse(stdout.trimEnd().split("\n").at(-1))).toMatchObject({
    source: { text: "It rains." },
    target: { text: "Il pleut." },
  });
  expect(stderr).toMatch(/^Read .*a\.tsv/m);
});

it.each([
  ["study", fault("french.txt"), ...TINY, "--out", out],
  ["translate", "--file", fault("french.txt"), ...TINY],
  ["diverge", "tag", fault("french.txt"), fault("french.txt"), ...TAGGER],
  ["noise", fault("french.txt"), fault("french.txt"), "--out", join(home, "noise")],
])("%s refuses French for English, unless told to take it", async (...args) => {
  expect(await run(...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/French.*--any-language/s) });
  expect((await run(...args, "--any-language")).status).toBe(0);
});

it("causal reads learners' text again as its study did", async () => {
  const learners = write("learners.txt", "She ate a apple.", "He is a best.");
  const corrected = ["--corrected", write("corrected.txt", "She ate an apple.", "He is the best.")];
  await run("study", learners, ...corrected, ...TINY, "--out", out);
  const causal = ["causal", out, learners, "--reference", write("de.txt", "Sie aß.", "Er ist."), "--heads", "1"];
  expect((await run(...causal)).stderr).toContain("Give that file as --corrected");
  await run(...causal, ...corrected, "--as-published");
  expect(JSON.parse(readFileSync(out, "utf8")).causal).toMatchObject({ testedOn: 1, rankedBy: "published" });
});
