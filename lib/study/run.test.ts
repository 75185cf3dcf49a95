import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { largestDifference } from "../../testing/numbers.ts";
import { mapValues, mean, sum, tabulate } from "../base/arrays.ts";
import { matrix } from "../base/matrix.ts";
import { readCorpus } from "../corpus/read.ts";
import { parseMask } from "../model/mask.ts";
import { SentenceAnalyzer } from "../sentence/analyzer.ts";
import { attentionToTags } from "../sentence/measures/attention.ts";
import { openSetup } from "../sentence/node/open.ts";
import type { Setup } from "../sentence/setup.ts";
import { runStudy } from "./run.ts";
import { parseStudy } from "./study-file.ts";
import { MAX_CORPUS_TYPES } from "./survey.ts";

let setup: Setup;
beforeAll(async () => {
  setup = await openSetup({ probes: false });
});

function corpus(name, text = readFileSync(`fixtures/corpora/${name}`, "utf8")) {
  async function* entries() {
    yield* (await readCorpus({ name, bytes: () => new Blob([text]).stream() })).entries();
  }
  return { name, sha256: "", entries };
}
const table = (rows) => corpus("pairs.tsv", ["clean\tnoisy\ttype", ...rows.map((row) => row.join("\t"))].join("\n"));
const sizes = ({ results }) => mapValues(results, ({ n }) => n);

const PAIRS = [
  ["She ate an apple.", "She ate a apple."],
  ["We saw an old house by the river.", "We saw a old house by the river."],
  ["He is the best.", "He is a best."],
];

describe.each([
  { mask: "", maskBoth: false },
  { mask: "2.2,3.1", maskBoth: false },
  { mask: "2.2,3.1", maskBoth: true },
])("mask $mask, both $maskBoth", ({ mask, maskBoth }) => {
  it("gives the means of the single analyses", async () => {
    const request = { mask: parseMask(mask), maskBoth };
    const analyses = [];
    for (const [clean, noisy] of PAIRS)
      analyses.push(await new SentenceAnalyzer(setup).analyze({ clean, noisy, ...request }));
    const errors = analyses.map(({ errors }) => errors[0]);
    const meanOf = (parts) =>
      Array.isArray(parts[0]) ? parts[0].map((_, index) => meanOf(parts.map((part) => part[index]))) : mean(parts);
    const expectMean = (actual, read, of = errors) =>
      expect(largestDifference(actual, meanOf(of.map(read)))).toBeLessThan(1e-4);

    const { results, examples } = await runStudy(setup, table(PAIRS), request);
    const { distance, heads, agreement, agreementChance, attention, replacements } = results.article;
    expectMean(distance.meanWord, (error) => error.distance);
    for (const measure of ["gain", "excessGain", "influence"]) expectMean(heads[measure], (error) => error[measure]);
    expectMean(heads.robustnessShare, (error) =>
      error.robustnessHeads.map((best) => tabulate(8, (head) => Number(head + 1 === best))),
    );
    expectMean(agreement, (error) =>
      error.robustnessHeads.map((head, layer) => Number(head === error.influentialHeads[layer])),
    );
    expect(agreementChance[1]).toBeCloseTo(mask ? 1 / 7 : 1 / 8, 4);
    expect(replacements.map(({ name, n }) => `${name} ${n}`)).toEqual(["an → a 2", "the → a 1"]);
    expectMean(replacements[0].meanWord, (error) => error.distance, errors.slice(0, 2));

    // Each sentence has one full stop.
    for (const column of ["PUNCT", "self", "prefix", "end"]) {
      expectMean(attention[column], ({ headAttention, robustnessHeads, word }, index) => {
        const tags = analyses[index].words.map(({ tag }) => tag);
        return headAttention.map((all, layer) => attentionToTags(all[robustnessHeads[layer] - 1], tags, word)[column]);
      });
    }
    expect(attention).not.toHaveProperty("NUM");
    const ranked = errors.toSorted((a, b) => a.distance[6] - b.distance[6]).map((error) => errors.indexOf(error));
    expect(examples.article.best[0].noisy).toBe(PAIRS[ranked[0]][1]);
    expect(examples.article.worst[0].noisy).toBe(PAIRS[ranked[2]][1]);
  });
});

it("leaves a layer blank where every head is masked, and calls a lone head average", async () => {
  const mask = [...tabulate(8, (i) => ({ layer: 1, head: i + 1 })), ...tabulate(7, (i) => ({ layer: 2, head: i + 1 }))];
  const { article } = (await runStudy(setup, table(PAIRS), { mask })).results;
  expect(article.agreement.slice(0, 2)).toEqual([null, 1]);
  expect(article.attentionRelative.NOUN.slice(0, 2)).toEqual([null, 1]);
  expect(article.agreementByDistance.map((bins) => sum(bins.map(({ n }) => n)))).toEqual([0, 3, 3, 3, 3, 3]);
});

it("scores probes on every word, in sentences with no error too", async () => {
  const alwaysFires = { weights: matrix(1, 512), bias: [1] };
  const quality = { f1: tabulate(7, () => 0), wordOnlyF1: 0, testCorpus: "none" };
  const probes = { article: { states: tabulate(7, () => alwaysFires), quality } };
  const { results } = await runStudy({ ...setup, probes }, corpus("a.txt", "She ate an apple.\nWe like cats too."));
  expect(results.article.probe).toEqual({ words: 10, precision: tabulate(7, () => 0.1), recall: tabulate(7, () => 1) });
  expect(results.article.probeF1[0]).toBeCloseTo(2 / 11, 4);
  expect(results.nounnum).toMatchObject({ n: 2, probeF1: null, probe: null });
});

it("draws by the seed, whatever the blank lines and the other types", async () => {
  const text = readFileSync("fixtures/corpora/sentences.txt", "utf8");
  const { results } = await runStudy(setup, corpus("a.txt", text));
  expect((await runStudy(setup, corpus("a.txt", `\n${text.replaceAll("\n", "\r\n\r\n")}`))).results).toEqual(results);
  const { prep } = (await runStudy(setup, corpus("a.txt", text), { errors: ["prep"] })).results;
  expect(largestDifference(prep.distance.meanWord, results.prep.distance.meanWord)).toBeLessThan(1e-4);
  expect(prep.control.meanWord[6]).toBeGreaterThan(prep.distance.meanWord[6]);
  const reseeded = await runStudy(setup, corpus("a.txt", text), { seed: 2 });
  expect(reseeded.results.nounnum.distance.meanWord).not.toEqual(results.nounnum.distance.meanWord);
});

it("takes a treebank's own tags", async () => {
  const rows = ["She PRON", "ate VERB", "an DET", "apple INTJ"].map((word, index) => {
    const [form, tag] = word.split(" ");
    return [index + 1, form, "_", tag, "_", "_", 0, "_", "_", "_"].join("\t");
  });
  const { results } = await runStudy(setup, corpus("a.conllu", rows.join("\n")));
  expect(Object.keys(results)).toEqual(["article"]);
  expect(results.article.occurrences).toEqual({ INTJ: 1, PRON: 1, VERB: 1, self: 1, prefix: 1, end: 1 });
});

describe("a corpus's own error types", () => {
  const edit = (span, type, correction) => `A ${span}|||${type}|||${correction}|||REQUIRED|||-NONE-|||0`;
  const m2 = [
    "S She ate a apple in garden .",
    edit("2 3", "ArtOrDet", "an"),
    edit("5 5", "ArtOrDet", "the"),
    "",
    "S We discussed about prices and he go home .",
    edit("2 3", "U:PREP", ""),
    edit("6 7", "SVA", "goes"),
  ].join("\n");

  it("stand beside ours, with missing and extra words kept apart", async () => {
    const study = await runStudy(setup, corpus("a.m2", m2));
    expect(Object.entries(study.results).map(([name, { kind, n }]) => `${name}: ${n} ${kind}`)).toEqual([
      "article: 1 replaced",
      "agreement: 1 replaced",
      "missing: 1 missing",
      "extra: 1 extra",
      "ArtOrDet: 1 replaced",
      "ArtOrDet (missing): 1 missing",
      "SVA: 1 replaced",
      "U:PREP: 1 extra",
    ]);
    expect(Object.keys(study.examples)).toEqual(["article", "agreement", "ArtOrDet", "SVA"]);
    expect(sizes(await runStudy(setup, corpus("a.m2", m2), { errors: ["article"] }))).toEqual({
      article: 1,
      ArtOrDet: 1,
    });
  });

  it("can have any name", async () => {
    const names = ["__proto__", "constructor", "missing", "7"];
    const study = await runStudy(setup, table(names.map((name) => [...PAIRS[0], name])));
    const expected = { article: 4, ...Object.fromEntries(names.map((name) => [`${name} (replaced)`, 1])) };
    expect(sizes(parseStudy(JSON.parse(JSON.stringify(study))))).toEqual(expected);
  });

  it("are one type however an accent is typed", async () => {
    const rows = ["NFC", "NFD"].map((form) => [...PAIRS[0], "élision".normalize(form)]);
    expect(sizes(await runStudy(setup, table(rows)))).toEqual({ article: 2, élision: 2 });
  });

  it("are limited in number", async () => {
    const study = await runStudy(setup, table(tabulate(MAX_CORPUS_TYPES + 2, (i) => ["Go on", "Carry on", `t${i}`])));
    expect(Object.keys(study.results)).toHaveLength(MAX_CORPUS_TYPES + 1);
    expect([study.corpus.omittedTypes, study.results.other.n]).toEqual([2, MAX_CORPUS_TYPES + 2]);
  });
});

it("skips and lists what is too long, and refuses a corpus of nothing else", async () => {
  const long = "word ".repeat(300);
  const study = await runStudy(setup, corpus("a.txt", `\n${long}\nShe ate an apple.\n${"x".repeat(10_001)}`));
  expect(study).toMatchObject({ sentences: 1, skipped: { count: 2, first: [{ line: 2 }, { line: 4 }] } });
  expect(study.skipped.first[0].reason).toMatch(/^the sentence has \d+ tokens.*256$/);
  await expect(runStudy(setup, corpus("a.txt", long))).rejects.toThrow(/no usable sentence. Line 1: the sentence has/);
});

it("stops on a signal from the event loop, with a valid study of what is done", async () => {
  const controller = new AbortController();
  const partials = [];
  function onPartial(study) {
    partials.push(study);
    setTimeout(() => controller.abort());
  }
  const endless = corpus("a.txt", "She ate an apple.\n".repeat(5000));
  const study = await runStudy(setup, endless, { errors: ["article"] }, { signal: controller.signal, onPartial });
  for (const partial of [partials[0], parseStudy(study)]) {
    expect(partial).toMatchObject({ partial: true, corpus: { sentences: 5000 } });
    expect(partial.results.article.n).toBe(partial.sentences);
  }
  expect(study.sentences).toBeLessThan(500);
});
