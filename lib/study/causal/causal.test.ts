import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { openTinySetup, openTinyTranslator, selfReferenced, standInTranslator } from "../../../testing/stand-ins.ts";
import { mean, tabulate } from "../../base/arrays.ts";
import { corpusOfRows } from "../../corpus/corpus.ts";
import { formatMask } from "../../model/mask.ts";
import { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import { Tracer } from "../../tracing/tracer.ts";
import { traceWhole } from "../../tracing/whole.ts";
import { runStudy } from "../run.ts";
import { runCausalTest } from "./causal.ts";

const folder = scratchFolder(afterAll);
let setup, real;
beforeAll(async () => {
  setup = await openTinySetup(folder);
  real = await openTinyTranslator(setup, folder);
});

const translating = (translate = (text) => text) => ({ ...setup, translator: standInTranslator(translate, real) });
const pairs = (count) =>
  tabulate(count, (i) =>
    i % 2 ? [`He is the best of ${i}.`, `He is a best of ${i}.`] : [`An egg, ${i}.`, `A egg, ${i}.`],
  );
const PAIRS = pairs(24);
const half = (parity) => selfReferenced(PAIRS.filter((_, index) => (index + 1) % 2 === parity));

it("ranks the heads as a study of one half does, and measures as a masked study of the other", async () => {
  const test = await runCausalTest(translating(), selfReferenced(PAIRS), { sizes: [3, 1] });
  expect(test).toMatchObject({ chosenOn: 12, testedOn: 12, partial: false, masked: [{ k: 1 }, { k: 3 }] });
  const { heads } = (await runStudy(translating(), half(1))).results.article.standardised;
  for (const choice of ["excessGain", "influence"]) {
    const mask = test.heads[choice];
    const highest = heads[choice].flat().sort((a, b) => b - a);
    expect(mask.map(({ layer, head }) => heads[choice][layer - 1][head - 1])).toEqual(highest.slice(0, 3));
    const { results } = await runStudy(translating(), half(0), { mask, maskBoth: true });
    const { distance, standardisedDistance } = test.masked[1][choice];
    expect(distance.value).toBeCloseTo(results.article.distance.meanWord.at(-1), 4);
    expect(standardisedDistance.value).toBeCloseTo(results.article.standardised.distance.meanWord.at(-1), 4);
  }
});

it("finds an effect that is there, and none where there is none", async () => {
  const run = (translate) => runCausalTest(translating(translate), selfReferenced(PAIRS), { sizes: [1], draws: 3 });
  const masks = new Set();
  const indifferent = await run((text, mask) => (masks.add(mask), text));
  expect(indifferent.masked[0].against.random.chrfDifference).toEqual({ value: 0, low: 0, high: 0 });
  expect(masks.size).toBeGreaterThan(4);

  const repairer = formatMask(indifferent.heads.excessGain);
  const { unmasked, masked } = await run((text, mask) => (mask === repairer ? text : text.replace(" a ", " the ")));
  expect(unmasked.chrfDifference.value).toBe(0);
  expect(masked[0].excessGain.chrfDifference.value).toBe(indifferent.unmasked.chrfDifference.value);
  expect(masked[0].excessGain.cleanChrf.value).toBe(100);
  expect(masked[0].against.random.chrfDifference.low).toBeGreaterThan(0);
});

it.each(["zero", "mean"])(
  "needs no references, and gives the damage of a trace with the heads set to %s",
  async (ablation) => {
    const rows = PAIRS.slice(0, 4);
    const corpus = await corpusOfRows(rows.map(([clean, noisy]) => ({ clean, noisy })));
    const test = await runCausalTest({ ...setup, translator: real }, corpus, { sizes: [2], ablation });
    expect(test).toMatchObject({ testedOn: 2, ...(ablation === "mean" && { ablation }) });
    expect(Object.keys(test.unmasked)).toEqual(["distance", "standardisedDistance", "damage"]);
    const tracer = new Tracer(new SentenceAnalyzer(setup), real);
    for (const [mask, { damage }] of [
      [[], test.unmasked],
      [test.heads.excessGain, test.masked[0].excessGain],
    ]) {
      const damages = [];
      for (const [clean, noisy] of [rows[1], rows[3]])
        damages.push((await traceWhole(tracer, { clean, noisy, mask, ablation }, { maps: [] })).damage);
      expect(damage.value / mean(damages)).toBeCloseTo(1, 1);
    }
    expect(test.masked[0].excessGain.damage.value).not.toBe(test.unmasked.damage.value);
  },
);

it("keeps the sentences that were tested before a signal", async () => {
  const controller = new AbortController();
  const stopping = translating((text) => (text.includes("35") && controller.abort(), text));
  const test = await runCausalTest(stopping, selfReferenced(pairs(40)), { sizes: [1] }, controller);
  expect(test).toMatchObject({ partial: true, chosenOn: 20, testedOn: 16 });
});

it("refuses too many heads, a half with no error, and a setup with no translator", async () => {
  const run = (corpus, sizes = [1]) => runCausalTest(translating(), corpus, { sizes });
  await expect(run(half(0), [999])).rejects.toThrow(/Cannot mask 999 heads: the model has \d+/);
  await expect(run(selfReferenced([PAIRS[0], "Oh!"]))).rejects.toThrow(/even half of a.txt \(1 sentence\) gives no/);
  await expect(runCausalTest(setup, half(0), { sizes: [1] })).rejects.toThrow(/Add a translator/);
});
