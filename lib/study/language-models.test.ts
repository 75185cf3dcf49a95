import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";
import { mean, sum } from "../base/arrays.ts";
import { corpusOfRows } from "../corpus/corpus.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { readCorpus } from "../corpus/read.ts";
import { parseMask } from "../model/mask.ts";
import { addPack } from "../model/node/add-pack.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { SentenceAnalyzer } from "../sentence/analyzer.ts";
import { openSetup } from "../sentence/node/open.ts";
import { NO_SELECTION } from "../site/links/corpus-link.ts";
import { compareStudies } from "./comparison/comparison.ts";
import { END } from "./comparison/depth.ts";
import { comparisonFigures, modelOverviewFigure } from "./comparison/figures.ts";
import { passedFigure } from "./figures/minimal-pairs.ts";
import { studyName } from "./figures/names.ts";
import { overviewFigure } from "./figures/overview.ts";
import { studyFigures } from "./figures/study.ts";
import { Explorer } from "./rows/explorer/explorer.ts";
import { runStudy, sumStudy } from "./run.ts";
import { showStudy } from "./shown.ts";
import { parseStudy } from "./study-file.ts";
import { mergeShards } from "./sums/merge.ts";
import { blocksOf, storeSums } from "./sums/stored.ts";

const models = new ModelFolder(join(scratchFolder(afterAll), "models"));
const LINES = readFileSync("public/corpora/everyday.txt", "utf8").split("\n").slice(0, 40);

async function withRows(setup, corpus, request = {}) {
  const rows = [];
  return { rows, study: await runStudy(setup, corpus, request, { onRows: (made) => void rows.push(...made) }) };
}

let causal, masked, corpus, ofCausal, ofMasked;
beforeAll(async () => {
  const open = async (name) => {
    const { id } = await addPack(tinyFolder(name), { models, precision: "fp32" });
    return openSetup({ model: id, models, precision: "fp32" });
  };
  [causal, masked] = [await open("tiny-llama"), await open("tiny-roberta")];
  corpus = await corpusOfRows(LINES);
  [ofCausal, ofMasked] = [await withRows(causal, corpus), await withRows(masked, corpus)];
});

it("gives each row its sentences' surprisals, and passes the pairs whose clean one is lower", async () => {
  const { rows, study } = ofCausal;
  for (const { clean, noisy, surprisal } of rows.slice(0, 5)) {
    const byWord = (await new SentenceAnalyzer(causal).analyze({ clean, noisy })).surprisal;
    expect(largestDifference([surprisal.clean, surprisal.noisy], [sum(byWord.clean), sum(byWord.noisy)])).toBeLessThan(
      1e-3,
    );
  }
  const share = (among, side) => mean(among.map(({ surprisal }) => Number(surprisal.clean < surprisal[side])));
  const { all, groups } = study.minimalPairs;
  const prep = rows.filter(({ type }) => type === "prep");
  expect([all.n, groups.prep.n]).toEqual([rows.length, prep.length]);
  expect(all.passed.value).toBeCloseTo(share(rows, "noisy"), 4);
  expect(groups.prep.passed.value).toBeCloseTo(share(prep, "noisy"), 4);
  const controlled = rows.filter(({ surprisal }) => surprisal.control !== null);
  expect(all.controlled.controls.value).toBeCloseTo(share(controlled, "control"), 4);
  expect(all.controlled.errorWorse.value).toBeCloseTo(
    mean(controlled.map(({ surprisal }) => Number(surprisal.noisy > surprisal.control))),
    4,
  );
  expect(ofMasked.study.minimalPairs).toBeUndefined();
});

it("scores both sentences under a mask, so that the mask itself passes no pair", async () => {
  const few = await corpusOfRows(LINES.slice(0, 3));
  const surprisals = async (request) =>
    (await withRows(causal, few, request)).rows.map(({ surprisal }) => surprisal.clean);
  const mask = parseMask("1.1,2.2");
  const [none, noisy, both] = [
    await surprisals({}),
    await surprisals({ mask }),
    await surprisals({ mask, maskBoth: true }),
  ];
  expect(largestDifference(noisy, both)).toBeLessThan(1e-4);
  expect(largestDifference(noisy, none)).toBeGreaterThan(1e-2);
});

it("counts every pair of a BLiMP set once, whatever its alignment", async () => {
  const lines = [
    ["She likes these cats.", "She likes these cat.", "one"],
    ["She likes these cats.", "She like this cats.", "one"],
    ["He met Ann.", "He met ann.", "two"],
    ["He met Ann.", "He met Ann.", "two"],
  ].map(([sentence_good, sentence_bad, UID]) => JSON.stringify({ sentence_good, sentence_bad, UID }));
  const blimp = await readCorpus({ name: "a.jsonl", bytes: () => new Blob([lines.join("\n")]).stream() });
  const { all, sets } = (await runStudy(causal, { ...blimp, sha256: "" })).minimalPairs;
  expect([all.n, ...sets.map(({ name, n }) => `${name} ${n}`)]).toEqual([4, "one 2", "two 2"]);
  expect(sets[1].passed.value).toBeLessThan(1);
});

it.skipIf(!process.env.ERRATA_DATA)("knows the set of each pair of CLAMS", async () => {
  const sizes = {};
  for await (const { set } of (await openCorpus("clams")).entries()) sizes[set] = (sizes[set] ?? 0) + 1;
  expect(sizes).toEqual({ long_vp_coord: 400, simple_agrmt: 140, vp_coord: 840 });
});

it("merges the pairs and the blocks of shards into those of one run", async () => {
  async function* shards() {
    for (const index of [2, 1]) {
      const { study, sums, pack } = await sumStudy(causal, corpus, { shard: { index, count: 2 } });
      const json = JSON.parse(JSON.stringify({ ...study, pack, sums: storeSums(sums) }));
      yield { name: String(index), json, blocks: blocksOf(sums).values() };
    }
  }
  expect(await mergeShards(shards())).toEqual(ofCausal.study);
});

it("gives, from two studies alone, the differences that their rows give", () => {
  const { differences } = compareStudies([ofCausal, ofMasked].map(({ study }) => showStudy(study, false))).pairs[0];
  expect(differences.map(({ group, unpaired }) => [group, unpaired])).toEqual(
    [null, "article", "nounnum", "prep"].map((group) => [group, null]),
  );
  const ends = [ofCausal, ofMasked].map(({ rows }) => mean(rows.map((row) => row.standardised.distance.at(-1))));
  expect(differences[0].distance.difference.points[END].value).toBeCloseTo(ends[0] - ends[1], 4);
  const beyond = [ofCausal, ofMasked].map(({ study }) => study.results.prep.standardised.paired.beyond.at(-1));
  expect(differences[3].beyond.difference.points[END].value).toBeCloseTo(beyond[0] - beyond[1], 4);
  expect(differences[3].nextWord.difference.points.every(({ value }) => Number.isFinite(value))).toBe(true);
});

it("compares a study of an earlier release, unpaired", () => {
  const earlier = parseStudy(JSON.parse(readFileSync("fixtures/stored/study-v1-standardised.json", "utf8")));
  const { differences } = compareStudies([ofCausal.study, earlier].map((study) => showStudy(study, false))).pairs[0];
  const { unpaired, distance } = differences.find(({ group }) => group === "prep");
  expect(unpaired).toContain("different corpora");
  expect(distance.second.points[END].value).toBe(earlier.results.prep.standardised.distance.meanWord.at(-1));
});

it("speaks of no translation or target language, and says that a BERT has no output", () => {
  const shown = [ofCausal, ofMasked].map(({ study }) => showStudy(study, false));
  const comparison = compareStudies(shown);
  const figures = [
    ...shown.flatMap((study) => [overviewFigure(study), ...studyFigures(study, "prep")]),
    passedFigure(shown[0]),
    modelOverviewFigure(comparison, comparison.pairs[0]),
    ...comparisonFigures(comparison, comparison.errors[0]),
  ];
  const text = JSON.stringify([figures, shown.map(studyName)]).replaceAll("Mask: none", "");
  expect(text.match(/.{0,40}(translation|\bnone\b|NaN|undefined)/g)).toBeNull();
  expect(overviewFigure(shown[1]).reading).toContain("It has no output");
});

it("sets a causal model's moved words against no control, and a BERT's against theirs", async () => {
  const readings = [];
  for (const setup of [causal, masked]) {
    const study = showStudy(await runStudy(setup, corpus, { errors: ["order"], limit: 5 }), false);
    readings.push(
      studyFigures(study, "order")
        .map(({ reading }) => reading)
        .join(" "),
    );
  }
  expect(readings.map((text) => text.includes("after a grammatical change"))).toEqual([false, true]);
});

it("gives a causal model's moved words no control in the explorer or in a comparison", async () => {
  const [studies, withControl] = [[], []];
  for (const setup of [causal, masked]) {
    const rows = [];
    const hooks = { onRows: (made) => void rows.push(...made), rowDetail: { explorer: true } };
    const study = await runStudy(setup, corpus, { errors: ["order"], limit: 5 }, hooks);
    const question = { ...NO_SELECTION, search: "e", group: "order", published: false };
    const { curves, firstRows } = new Explorer(study, rows).answer(question);
    withControl.push([curves.control, curves.paired, firstRows.find(({ control }) => control)].map(Boolean));
    studies.push(showStudy(study, false));
  }
  expect(withControl).toEqual([Array(3).fill(false), Array(3).fill(true)]);
  const [{ differences }] = compareStudies(studies).pairs;
  expect(differences).toMatchObject([{ group: "order", beyond: null, nextWord: null }]);
});

it("counts no word after the error in a causal model's attention", async () => {
  const pair = await corpusOfRows([{ clean: "Two dogs bark at the cat.", noisy: "Two dog bark at the cat." }]);
  const tagsOf = async (setup) => Object.keys((await runStudy(setup, pair)).results.nounnum.occurrences);
  expect(await tagsOf(masked)).toContain("DET");
  expect((await tagsOf(causal)).sort()).toEqual(["NUM", "end", "prefix", "self"]);
});
