import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { tabulate } from "../../lib/base/arrays.ts";
import { listLearned } from "../../lib/model/node/catalog.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { parseStudy } from "../../lib/study/study-file.ts";
import { errata, scratchFolder, startErrata } from "../../testing/cli.ts";

const SENTENCES = "fixtures/corpora/sentences.txt";
const folder = scratchFolder(afterAll);
const inFolder = (name) => join(folder, name);
const read = (name) => readFileSync(inFolder(name), "utf8");

function write(name, content) {
  writeFileSync(inFolder(name), content);
  return inFolder(name);
}

async function expectRefusal(args, message) {
  const { status, stderr } = await errata(args);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
}

it("prints a summary, and writes the same file for the same seed", async () => {
  const { stdout, stderr } = await errata(["study", SENTENCES, "--out", inFolder("first.json")]);
  expect(stdout).toMatch(/article: 4 errors\n.*emb.*\n\s+calibrated probe: recall/);
  expect(stderr).toContain(`Wrote ${inFolder("first.json")}`);
  await errata(["study", SENTENCES, "--out", inFolder("again.json")]);
  expect(read("again.json")).toBe(read("first.json"));
  expect(read("first.json")).toContain("harbour");
});

it("reads standard input, reports a skipped line, and can leave the sentences out", async () => {
  const input = `${readFileSync(SENTENCES, "utf8")}${"word ".repeat(300)}\n`;
  const { stderr } = await errata(["study", "-", "--no-examples", "--out", inFolder("bare.json")], { input });
  expect(stderr).toMatch(/Skipped 1 sentence of standard input:\n\s+line 6: the sentence has \d+ tokens/);
  expect(read("bare.json")).not.toMatch(/harbour|apple|boat/);
});

it("leaves a valid partial study on Ctrl-C, which cannot be merged", async () => {
  const file = write("long.txt", "She ate an apple in the garden.\n".repeat(20_000));
  const child = startErrata(["study", file, "--shard", "1/1", "--out", inFolder("stopped.json")]);
  child.stderr.on("data", (text) => /Studying.* [1-9]\d*\//.test(text) && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(130);
  const study = parseStudy(JSON.parse(read("stopped.json")));
  expect([study.partial, study.results.article.n]).toEqual([true, study.sentences]);
  await expectRefusal(["merge", inFolder("stopped.json")], /stopped.json was stopped before its end/);
});

it.each([
  [["--out", folder], /it is a folder/],
  [["--out", "package.json/study.json"], /a part of its path is not a folder/],
  [["--shard", "0/2"], /Shards count from 1/],
  [["--shard", "1/2", "--save", "mine"], /cannot be used with/],
  [["--save", "../mine"], /Use letters, digits/],
  [["--mask", "9.1"], /There is no head 9.1/],
  [["--limit", "1", "--format", "m2"], /no usable sentence/],
])("refuses %j", (flags, message) => expectRefusal(["study", SENTENCES, ...flags], message));

it("refuses a corpus with no error to make, and to write over its input", async () => {
  const file = write("bare.txt", "Go away.\n");
  await expectRefusal(["study", file, "--error", "article", "--out", inFolder("none.json")], /gives no article error/);
  expect(existsSync(inFolder("none.json"))).toBe(false);
  await expectRefusal(["study", file, "--out", file], /it is also the input/);
});

describe("shards", () => {
  // So many that the first shard has d × d sums, while the second still holds its words.
  const words = "red old big new bad hot wet low shy odd sad fit raw dry icy top mad fat tan ill key due pop".split(
    " ",
  );
  const rows = tabulate(1032, (i) => `Very ${words[i % 23]}\tVery ${words[(i % 23) - 1 - (i % 7)] ?? "good"}\t`);
  rows.splice(
    40,
    0,
    "She ate an apple.\tShe ate a apple.\tDet",
    "no second cell",
    "She ate an egg.\tShe ate egg.\tDet",
  );
  const file = write("pairs.tsv", ["clean\tnoisy\ttype", ...rows].join("\n"));
  const [first, second] = ["1.json", "2.json"].map(inFolder);
  const merge = (...files) => ["merge", ...files, "--out", inFolder("merged.json")];

  beforeAll(async () => {
    await errata(["study", file, "--out", inFolder("whole.json")]);
    await errata(["study", file, "--shard", "1/2", "--out", first]);
    await errata(["study", file, "--shard", "2/2", "--out", second]);
  });

  it("merge, in any order, into the bytes of one run", async () => {
    const shards = ["1.json", "2.json"].map((name) => JSON.parse(read(name)));
    expect(shards.map((shard) => parseStudy(shard).sentences)).toEqual([522, 512]);
    expect(shards.map(({ sums }) => sums.groups.some(({ cka }) => cka.products))).toEqual([true, false]);
    await errata(merge(second, first));
    expect(read("merged.json")).toBe(read("whole.json"));
    expect(JSON.parse(read("merged.json"))).toMatchObject({ sentences: 1034, skipped: { count: 1 } });
  });

  it("are refused by name where they do not make one study", async () => {
    const reseeded = write("reseeded.json", read("2.json").replace('"seed":1', '"seed":2'));
    const cut = write("cut.json", read("2.json").slice(0, -1000));
    await expectRefusal(merge(second), /Missing: 1\/2/);
    await expectRefusal(merge(second, second), /2.json repeats shard 2\/2/);
    await expectRefusal(merge(second, reseeded), /reseeded.json and .*2.json .* differ in seed \(2 against 1\)/);
    await expectRefusal(merge(cut), /cut.json is damaged/);
    await expectRefusal(merge(inFolder("whole.json")), /whole.json is a whole study/);
    await expectRefusal(merge(file), /pairs.tsv is not JSON/);
  });
});

it("saves a study where the dashboard lists it", async () => {
  await errata(["merge", "fixtures/stored/study-v1-shard.json", "--save", "mine"], { env: { ERRATA_HOME: folder } });
  const listed = listLearned(new ModelFolder(inFolder("models")), "studies", "t5-small");
  expect(listed).toContainEqual(expect.objectContaining({ name: "mine", source: "en", target: "de" }));
});
