import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { tabulate } from "../../lib/base/arrays.ts";
import { figureTable } from "../../lib/figures/values.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { openAnalyzer } from "../../lib/index.ts";
import { attentionToTags } from "../../lib/sentence/measures/attention.ts";
import { NO_SELECTION } from "../../lib/site/links/corpus-link.ts";
import { modelFiles } from "../../lib/site/node/site.ts";
import { studyFigures } from "../../lib/study/figures/study.ts";
import { Explorer } from "../../lib/study/rows/explorer/explorer.ts";
import { followedCharts } from "../../lib/study/rows/explorer/figures.ts";
import { readExplorerFile } from "../../lib/study/rows/explorer/file.ts";
import { showStudy } from "../../lib/study/shown.ts";
import { parseStudy } from "../../lib/study/study-file.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";
import { firstLines } from "../../testing/corpus.ts";
import { openTinySetup } from "../../testing/stand-ins.ts";

const folder = scratchFolder(afterAll);
const at = (name) => join(folder, name);

function expectSameCells(actual, expected, tolerance) {
  expect(actual.map(({ length }) => length)).toEqual(expected.map(({ length }) => length));
  const isNear = (a, b) =>
    typeof a === "number" && typeof b === "number" ? Number(Math.abs(a - b).toFixed(12)) <= tolerance : a === b;
  const [ours, theirs] = [actual.flat(), expected.flat()];
  expect(ours.flatMap((cell, index) => (isNear(cell, theirs[index]) ? [] : [[cell, theirs[index]]]))).toEqual([]);
}

describe("the rows of a real study", () => {
  let study, rows, explorer;
  beforeAll(async () => {
    writeFileSync(at("real.txt"), (await firstLines("fixtures/corpora/everyday.txt", 24)).join("\n"));
    const flags = ["--error", "article,prep,order,missing,extra", "--damage", "--explorer", "--rows", "real.csv"];
    const { status, stderr } = await errata(["study", "real.txt", ...flags], { cwd: folder });
    expect(status, stderr).toBe(0);
    study = parseStudy(JSON.parse(readFileSync(at("real.study.json"), "utf8")));
    rows = await readExplorerFile(new Blob([readFileSync(at("real.study.explorer.jsonl.gz"))]), study);
    explorer = new Explorer(study, rows);
  });

  it.each([false, true])("give its own charts when all are selected (as published: %s)", (published) => {
    const shown = showStudy(study, published);
    for (const group of Object.keys(study.results)) {
      const answer = explorer.answer({ ...NO_SELECTION, group, published, damage: [0, 1000] });
      const [overlay, own] = [{ studies: [shown], paper: [], group }, studyFigures(shown, group)];
      const figures = ["gain", "robustnessShare"]
        .flatMap((measure) =>
          Object.values(followedCharts(overlay, answer, { probe: "calibrated", distance: "word", measure })),
        )
        .flatMap(({ figure }) => figure ?? []);
      expect(new Set(figures.map(({ id }) => id)).size).toBe(study.results[group].calibrated ? 6 : 5);
      for (const figure of figures) {
        const series = figure.series?.filter(({ name }) => !name.startsWith("all the words"));
        const expected = figureTable(own.find(({ id }) => id === figure.id));
        // A quantile is good to 0.001, and the interval of two words magnifies their rounding.
        expectSameCells(figureTable({ ...figure, series }).slice(1), expected.slice(1), 0.0011);
      }
      const { paired } = shown.results[group];
      if (paired) expectSameCells([answer.curves.paired.beyond], [paired.beyond], 0.0002);
    }
  });

  it("download as the table that --rows writes", async () => {
    const cells = (text) => Papa.parse(text, { dynamicTyping: true }).data;
    const csv = explorer.csv({ ...NO_SELECTION, group: "prep", published: false, allTypes: true });
    expectSameCells(cells(await csv.text()), cells(readFileSync(at("real.csv"), "utf8")), 0.0001);
  });

  it("say where the sentence page's Robustness Heads attend most", async () => {
    const analyzer = await openAnalyzer();
    for (const { clean, noisy, word, published } of rows.filter(({ type }) => type === "prep").slice(0, 3)) {
      const analysis = await analyzer.analyze({ clean, noisy });
      const [{ headAttention, robustnessHeads }] = analysis.errors;
      const tags = analysis.cleanWords.map(({ tag }) => tag);
      published.explored.attended.forEach(([tag, ...special], layer) => {
        const { self, prefix, end, ...ofWords } = attentionToTags(
          headAttention[layer][robustnessHeads[layer] - 1],
          tags,
          word,
        );
        expect(ofWords[tag]).toBe(Math.max(...Object.values(ofWords)));
        expect(special.map((column) => ({ self, prefix, end })[column])).toEqual(
          [Math.max(self, prefix, end)].filter((most) => most > ofWords[tag]),
        );
      });
    }
  });
});

describe("the file beside a study", () => {
  const run = (...args) => errata(args, { cwd: folder, env: { ERRATA_HOME: folder } });
  const study = (...args) => run("study", "corpus.txt", "--model", "tiny-t5", ...args);
  beforeAll(async () => {
    await openTinySetup(folder);
    writeFileSync(at("corpus.txt"), tabulate(40, (i) => `The cat of room ${i} saw a dog.`).join("\n"));
  });

  it("comes with --save, is served, is published only on request, and goes when the study is run with --no-examples", async () => {
    const path = "models/studies/tiny-t5/en-de.mine.explorer.jsonl.gz";
    const isServed = async () => (await modelFiles(new ModelFolder(at("models")))).has(path);
    await study("--save", "mine");
    expect([existsSync(at(path)), await isServed()]).toEqual([true, true]);
    const published = async (...flags) => {
      await run("export", "site", "--model", "tiny-t5", ...flags);
      return [existsSync(at(`site/${path}`)), readFileSync(at("site/models/index.json"), "utf8").includes(path)];
    };
    expect(await published()).toEqual([false, false]);
    expect(await published("--rows")).toEqual([true, true]);
    await study("--save", "mine", "--no-examples");
    expect([existsSync(at(path)), await isServed()]).toEqual([false, false]);
    expect((await study("--explorer", "--no-examples")).stderr).toContain("--no-examples forbids");
  });

  it("neither replaces nor removes another file of its name", async () => {
    writeFileSync(at("other.explorer.jsonl.gz"), "mine");
    expect((await study("--out", "other.json", "--explorer")).stderr).toContain("is not an earlier study's rows");
    expect((await study("--out", "other.json")).status).toBe(0);
    expect(readFileSync(at("other.explorer.jsonl.gz"), "utf8")).toBe("mine");
  });

  it("is the same from shards as from one run", async () => {
    await study("--out", "whole.json", "--explorer");
    for (const index of [1, 2]) await study("--shard", `${index}/2`, "--out", `${index}.json`, "--explorer");
    const merge = () => run("merge", "1.json", "2.json", "--out", "merged.json", "--explorer");
    await merge();
    expect(readFileSync(at("merged.explorer.jsonl.gz")).equals(readFileSync(at("whole.explorer.jsonl.gz")))).toBe(true);
    await study("--shard", "1/2", "--out", "1.json", "--rows", "1.csv");
    expect((await merge()).stderr).toContain("1.json was run without --explorer");
  });
});
