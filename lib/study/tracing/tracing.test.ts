import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { openTinySetup, openTinyTranslator } from "../../../testing/stand-ins.ts";
import { mean, sum, tabulate } from "../../base/arrays.ts";
import { corpusOfRows } from "../../corpus/corpus.ts";
import { UnfinishedWork } from "../../node/unfinished-work.ts";
import { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import { Tracer } from "../../tracing/tracer.ts";
import { traceWhole } from "../../tracing/whole.ts";
import { tracedFigures } from "../figures/traced.ts";
import { runStudy, sumStudy } from "../run.ts";
import { showStudy } from "../shown.ts";
import { mergeShards } from "../sums/merge.ts";
import { blocksOf, storeSums } from "../sums/stored.ts";
import { FURTHEST } from "./trace-file.ts";

const folder = scratchFolder(afterAll);
let setup, tracer;
beforeAll(async () => {
  const tiny = await openTinySetup(folder);
  setup = { ...tiny, translator: await openTinyTranslator(tiny, folder) };
  tracer = new Tracer(new SentenceAnalyzer(setup), setup.translator);
});

const PAIRS = [
  { clean: "She ate an apple today.", noisy: "She ate a apple today." },
  { clean: "We saw the old house.", noisy: "We saw a old house." },
];
const study = async (rows, request = {}) => runStudy(setup, await corpusOfRows(rows), { trace: true, ...request });
const values = (means) => means.map(({ value }) => value);

it("gives the means of its pairs' own traces", async () => {
  const whole = await study(PAIRS);
  const { traced } = whole.results.article;
  const traces = [];
  for (const pair of PAIRS) traces.push(await traceWhole(tracer, pair));
  const total = sum(traces.map(({ damage }) => damage));
  const restoredBy = (word) =>
    tabulate(3, (state) => sum(traces.map(({ damage, patched }) => damage - patched[state][word])) / total);
  expect(traced).toMatchObject({ n: 2, damage: { value: expect.closeTo(total / 2, 4) }, control: { n: 2 } });
  for (const offset of [-1, 0, 2])
    expect(
      largestDifference(values(traced.restoredByOffset.map((row) => row[FURTHEST + offset])), restoredBy(2 + offset)),
    ).toBeLessThan(1e-4);
  expect(values(traced.restoredByOffset.map((row) => row[0]))).toEqual([null, null, null]);
  expect(largestDifference(values(traced.restoredByTag.PUNCT), restoredBy(5))).toBeLessThan(1e-4);
  const protection = (read) => mean(traces.map((trace) => read(trace) - trace.damage));
  expect(traced.protection[1][2].value).toBeCloseTo(
    protection(({ knockedOut }) => knockedOut[1][2]),
    4,
  );
  expect(traced.protection[0].at(-1).value).toBeCloseTo(
    protection(({ knockedOutFeedForward }) => knockedOutFeedForward[0]),
    4,
  );
  // At the embedding, nothing has leaked yet.
  expect([traced.carried.byWord[0].value, traced.carried.byOthers[0].value]).toEqual([traced.damage.value, 0]);
  const withDamage = (value) => {
    const article = { ...whole.results.article, traced: { ...traced, damage: { ...traced.damage, value } } };
    return tracedFigures(showStudy({ ...whole, results: { article } }, false), "article");
  };
  expect(
    withDamage(1)
      .slice(-2)
      .map(({ reading }) => reading),
  ).toEqual(new Array(2).fill("With 2 errors, it is too early to tell."));
  expect(withDamage(0.001)).toMatchObject([{ reading: expect.stringContaining("no share of it is drawn") }]);
  expect(
    withDamage(1)
      .map(({ reading }) => reading)
      .join(),
  ).not.toMatch(/NaN|undefined|null/);
});

it("traces each of a sentence's errors alone, and leaves out a run of missing words among others", async () => {
  const clean = "She ate an apple in the old stone garden.";
  const { results } = await study([{ clean, noisy: "She ate a apple on the garden." }]);
  const alone = await traceWhole(tracer, { clean, noisy: clean.replace("in", "on") }, { maps: [] });
  expect(results.prep.traced.damage.value).toBeCloseTo(alone.damage, 4);
  expect([results.article.traced.n, results.missing.traced]).toEqual([1, undefined]);
});

it("merges shards, and goes on after a stop, to the study of one run", async () => {
  // Two chunks, with errors in a few sentences of each.
  const corpus = await corpusOfRows(
    tabulate(36, (i) => (i % 11 === 1 ? PAIRS[i % 2] : { clean: `Oh ${i}.`, noisy: `Oh ${i}.` })),
  );
  const run = (request, hooks) => sumStudy(setup, corpus, { trace: true, ...request }, hooks);
  const { study: whole } = await run();
  async function* shards() {
    for (const index of [2, 1]) {
      const { study, sums, pack } = await run({ shard: { index, count: 2 } });
      yield {
        name: String(index),
        json: JSON.parse(JSON.stringify({ ...study, pack, sums: storeSums(sums) })),
        blocks: blocksOf(sums).values(),
      };
    }
  }
  expect((await mergeShards(shards())).results.article.traced).toEqual(whole.results.article.traced);

  const controller = new AbortController();
  const work = () => new UnfinishedWork(join(folder, "work"));
  const stopped = await run(
    {},
    { work: work(), signal: controller.signal, onProgress: ({ done }) => done >= 32 && controller.abort() },
  );
  expect(stopped.study.results.article.traced.n).toBeLessThan(whole.results.article.traced.n);
  expect((await run({}, { work: work() })).study).toEqual(whole);
});
