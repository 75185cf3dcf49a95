import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { largestDifference } from "../../testing/numbers.ts";
import { firstLayerOfVersion1 } from "../../testing/version-1.ts";
import { mapValues } from "../base/arrays.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { Encoder } from "../model/engine/encoder.ts";
import { ERROR_TYPES, PAPER_TYPES } from "../noise/error-types.ts";
import { openSetup } from "../sentence/node/open.ts";
import { readExplorerFile } from "./rows/explorer/file.ts";
import { runStudy } from "./run.ts";
import { parseStudy } from "./study-file.ts";

const readShipped = (kind, target) =>
  JSON.parse(readFileSync(`public/${kind}/t5-small/en-${target}.default.json`, "utf8"));
const shipped = parseStudy(readShipped("studies", "de"));

/** English to German on NTREX, from PyTorch at fp32, with other draws. */
const REFERENCE = {
  published: {
    within: 0.03,
    article: [0.185, 0.097, 0.083, 0.073, 0.062, 0.046, 0.153],
    prep: [0.059, 0.032, 0.036, 0.039, 0.037, 0.027, 0.083],
  },
  textbook: {
    within: 0.06,
    article: [0.218, 0.102, 0.097, 0.096, 0.09, 0.085, 0.097],
    prep: [0.854, 0.823, 0.708, 0.534, 0.434, 0.342, 0.437],
  },
  meanWord: {
    within: 0.03,
    article: [0.95, 0.613, 0.503, 0.427, 0.367, 0.284, 0.549],
    prep: [0.944, 0.63, 0.52, 0.456, 0.398, 0.326, 0.523],
  },
  agreement: {
    within: 0.06,
    article: [0.45, 0.56, 0.56, 0.62, 0.66, 0.65],
    nounnum: [0.55, 0.47, 0.55, 0.52, 0.61, 0.57],
    prep: [0.43, 0.48, 0.56, 0.48, 0.48, 0.64],
  },
};

// The reference changed only words that are nearly always nouns, so its noun-number distances are of other words than
// ours. pytorch.test.ts holds those to PyTorch on the same pairs.
describe.each(Object.entries(REFERENCE))("the shipped %s curves", (measure, { within, ...curves }) => {
  it.each(Object.keys(curves))("are near PyTorch's for %s", (type) => {
    const { distance, agreement } = shipped.results[type];
    const slack = type === "nounnum" ? 2 : 1;
    expect(largestDifference({ ...distance, agreement }[measure], curves[type])).toBeLessThanOrEqual(slack * within);
  });
});

it("has probes that reach their targets", () => {
  const { article, nounnum, prep } = mapValues(shipped.results, ({ probeF1 }) => probeF1);
  expect(Math.max(...article)).toBeGreaterThanOrEqual(0.74);
  expect(Math.max(...nounnum)).toBeGreaterThanOrEqual(nounnum[0] + 0.15);
  expect(Math.max(...prep)).toBeGreaterThanOrEqual(0.69);
});

it.each(["de", "fr"])("ships all of NTREX for %s, by the shipped probes, and none of its text", (target) => {
  const study = parseStudy(readShipped("studies", target));
  expect(study).toMatchObject({ model: { target }, partial: false, sentences: 1997 });
  expect(study.examples).toEqual({});
  // The probes were tested on the same draws.
  const { probes } = readShipped("probes", target);
  for (const type of PAPER_TYPES) {
    expect(study.results[type].n).toBe(probes[type].testErrors);
    expect(largestDifference(study.results[type].probeF1, probes[type].f1)).toBeLessThan(0.002);
  }
});

it("ships the scores, the causal test and MORPHEUS for German, with no text", () => {
  const { robustness, causal, results } = shipped;
  expect(robustness.rows).toMatchObject(PAPER_TYPES.map((source) => ({ source, changed: results[source].n })));
  expect(causal).toMatchObject({ partial: false, reference: shipped.settings.reference });

  const morpheus = parseStudy(JSON.parse(readFileSync("public/studies/t5-small/en-de.morpheus.json", "utf8")));
  expect(morpheus).toMatchObject({ partial: false, sentences: 200, probeQuality: shipped.probeQuality });
  expect(morpheus.examples).toEqual({});
  expect(morpheus.probeQuality.morpheus.f1).toEqual(
    readShipped("probes", "de").probes.morpheus.f1.map((f1) => expect.closeTo(f1, 4)),
  );
});

it("ships the everyday study of every type, by the shipped probes and today's rules", async () => {
  const path = "public/studies/t5-small/en-de.everyday";
  const study = parseStudy(JSON.parse(readFileSync(`${path}.json`, "utf8")));
  const rows = await readExplorerFile(new Blob([readFileSync(`${path}.explorer.jsonl.gz`)]), study);
  expect(Object.keys(study.results)).toEqual(ERROR_TYPES);
  for (const { calibrated, outcomes } of Object.values(study.results))
    expect([calibrated, outcomes.sure.damage.paired, outcomes.possible.damage]).not.toContain(null);

  const today = [];
  const onRows = (some) => void today.push(...some);
  await runStudy(await openSetup(), await openCorpus("everyday"), { errors: ERROR_TYPES, limit: 20 }, { onRows });
  const drawn = (all) => all.map((row) => [row.line, row.type, row.noisy, row.controlText, row.sure].join()).sort();
  expect(drawn(rows.filter(({ line }) => line <= 20))).toEqual(drawn(today));
  const { probes } = readShipped("probes", "de");
  for (const type of ERROR_TYPES)
    expect(largestDifference(study.probeQuality[type].f1, probes[type].f1)).toBeLessThan(1e-4);
});

it("ships traced studies whose causal tests pin the damage to within 3%", () => {
  for (const id of ["t5-small", "t5-small~noise-prep"]) {
    const { partial, examples, results, causal } = parseStudy(
      JSON.parse(readFileSync(`public/studies/${id}/en-de.tracing.json`, "utf8")),
    );
    expect([partial, causal.partial, examples]).toEqual([false, false, {}]);
    for (const { n, traced } of Object.values(results)) expect(traced.n).toBe(n);
    for (const { against } of causal.masked) {
      const { low, high } = against.random.damage;
      expect((high - low) / 2).toBeLessThan(0.03 * causal.unmasked.damage.value);
    }
  }
});

// Every draw and every kind of sum, at a sixth of the encoder's cost.
it.skipIf(!process.env.ERRATA_DATA)(
  "is what the code gives today, through layer 1 (needs ERRATA_DATA)",
  async () => {
    const setup = await openSetup();
    const whole = setup.model.manifest;
    // The weights are rounded as they were for the shipped study. Any other rounding turns near ties between heads.
    const { pack, read } = await firstLayerOfVersion1();
    const manifest = { ...whole, ...pack };
    const encoder = await Encoder.load(manifest, read, setup.model.encoder.runtime);
    const firstOfEach = (table) => new Map([...table].map(([key, states]) => [key, states.slice(0, 1)]));
    const probes = mapValues(setup.probes, ({ states, calibration, quality }) => ({
      states: states.slice(0, 2),
      calibration: calibration && {
        ...calibration,
        weights: firstOfEach(calibration.weights),
        thresholds: firstOfEach(calibration.thresholds),
      },
      quality: { ...quality, f1: quality.f1.slice(0, 2) },
    }));
    const shallow = { ...setup, probes, statistics: undefined, model: { ...setup.model, manifest, encoder } };
    const today = await runStudy(shallow, await openCorpus("ntrex"), shipped.settings);

    /** Today's curves are the start of the shipped ones. Another processor can turn a near tie between heads. */
    function expectStartOf(actual, expected, path) {
      if (typeof actual === "number") {
        expect(Math.abs(actual - expected), path).toBeLessThan(0.005 * Math.max(1, actual));
      } else if (actual === null || typeof actual !== "object") expect(actual, path).toBe(expected);
      else for (const [key, value] of Object.entries(actual)) expectStartOf(value, expected[key], `${path}.${key}`);
    }
    expect([today.corpus, Object.keys(today.results)]).toEqual([shipped.corpus, Object.keys(shipped.results)]);
    // It was made before a study told sure errors from possible ones, or kept what pairs it with another.
    const results = mapValues(today.results, (result) => ({
      ...{ ...result, outcomes: undefined, byBlock: undefined },
      standardised: { ...result.standardised, byBlock: undefined },
    }));
    expectStartOf(results, shipped.results, "results");
  },
  300_000,
);
