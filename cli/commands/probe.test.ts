import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { calibratedCurve } from "../../lib/probes/calibration.ts";
import { parseProbes } from "../../lib/probes/probe-file.ts";
import { openSetup } from "../../lib/sentence/node/open.ts";
import { tagSentence } from "../../lib/text/sentence.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";

const EVERYDAY = "fixtures/corpora/everyday.txt";
const home = scratchFolder(afterAll);
cpSync("fixtures/stored/models-v1", join(home, "models"), { recursive: true });

const probe = (...args) => errata(["probe", ...args, "--model", "tiny-marian"], { env: { ERRATA_HOME: home } });
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const open = (folder) => openSetup({ model: "tiny-marian", models: new ModelFolder(folder) });

function write(name, text) {
  writeFileSync(join(home, name), text);
  return join(home, name);
}

it("opens the first release's probes as uncalibrated, and calibrates them without changing the rest", async () => {
  const before = (await open("fixtures/stored/models-v1")).probes.article;
  expect(before.calibration).toBeNull();
  expect(before.quality.calibrated).toBeUndefined();

  expect(await probe("calibrate", EVERYDAY, "--name", "default")).toMatchObject({ status: 0 });
  const after = (await open(join(home, "models"))).probes.article;
  expect(after).toMatchObject({ states: before.states, quality: before.quality });
  expect(after.quality.calibrated).toMatchObject({ recall: { length: 3 }, testCorpus: "a tenth of everyday.txt" });
});

it("scores with the stored example of calibrated probes as when it was written", async () => {
  const { model, tagger, task } = await open("fixtures/stored/models-v1");
  const { article } = parseProbes(readJson("fixtures/stored/probes-v1-calibrated.json"), model.manifest);
  const tagged = tagSentence("She saw the dog.", tagger);
  const framed = model.frame(tagged, task);
  const sentence = { ...tagged, ...framed, ...(await model.encoder.encode([framed]))[0] };
  const curve = (word) => calibratedCurve(article.calibration, "article", sentence, word);
  expect(curve(2)).toEqual([0, 0.0967, 0.062].map((score) => expect.closeTo(score, 3)));
  expect(curve(3)).toEqual([0, 0, 0]);
});

it("trains on a few pairs, and says that it can set no threshold", async () => {
  const clean = readFileSync(EVERYDAY, "utf8")
    .split("\n")
    .filter((text) => text.includes(" the "));
  const rows = clean.slice(0, 30).map((text) => `${text}\t${text.replace(" the ", " a ")}`);
  const pairs = write("pairs.tsv", ["clean\tnoisy", ...rows].join("\n"));
  const out = join(home, "pairs.json");
  const { stdout } = await probe("train", pairs, "--error", "article", "--epochs", "1", "--out", out);
  expect(stdout).toContain("The article probes flag nothing");
  expect(readJson(out).probes.article.calibration).toMatchObject({ recall: [0, 0, 0], falseAlarms: [0, 0, 0] });
});

it.each([
  ["train", "notes.txt", "My notes\n", "is not JSON"],
  ["train", "study.json", readFileSync("fixtures/stored/study-v1.json", "utf8"), "cannot be read"],
  ["calibrate", "other.json", readFileSync("public/probes/t5-small/en-fr.default.json", "utf8"), "probes of t5-small"],
])("%s refuses to write over %s", async (command, name, text, message) => {
  const out = write(name, text);
  expect(await probe(command, EVERYDAY, "--out", out)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(out, "utf8")).toBe(text);
});
