import { createReadStream } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { tabulate } from "../../../base/arrays.ts";
import { parseWith } from "../../../base/parse.ts";
import { readJson } from "../../../node/files.ts";
import { type Condition, conditionName, PLAIN_SYSTEM } from "../conditions.ts";
import { type Experiment, EXPERIMENT_VERSION, type ExperimentCondition } from "../experiment-file.ts";
import { readOutputs } from "../outputs.ts";
import { resultsOf } from "../results.ts";
import { pooled, type Tally, tallyOutputs } from "../tally.ts";
import { DIRECTION, type ExperimentPlan, outputsPath, runFolder } from "./runs.ts";

const runSchema = z.object({
  settings: z.object({
    pairs: z.int(),
    steps: z.int(),
    batch: z.int(),
    learning_rate: z.number(),
    lora: z.int().nullable(),
  }),
});

async function settingsOf(plan: ExperimentPlan, condition: Condition): Promise<z.infer<typeof runSchema>["settings"]> {
  const path = join(runFolder(plan, condition, 1), "run.json");
  return parseWith(runSchema, await readJson(path), path).settings;
}

/** By test set, then by seed. Of several test sets, all together come first. */
async function talliesOf(plan: ExperimentPlan, condition: Condition): Promise<Tally[][]> {
  const byTest: Tally[][] = [];
  for (const test of plan.tests) {
    const seeds: Tally[] = [];
    for (let seed = 1; seed <= plan.seeds; seed++) {
      const name = outputsPath(runFolder(plan, condition, seed), test);
      seeds.push(
        await tallyOutputs(readOutputs({ name, bytes: () => createReadStream(name) }), name, DIRECTION.target),
      );
    }
    byTest.push(seeds);
  }
  if (byTest.length === 1) return byTest;
  return [tabulate(plan.seeds, (seed) => pooled(byTest.map((seeds) => seeds[seed]))), ...byTest];
}

/** Measures the outputs of an experiment's finished runs. `counts` say what is known of its corpus. */
export async function measureExperiment(
  plan: ExperimentPlan,
  kind: Experiment["kind"],
  conditions: readonly (Condition & { corrupted?: number })[],
  counts: { corrupted?: number; divergent?: number } = {},
): Promise<Experiment> {
  const { model, corpus, seeds, beams, onProgress } = plan;
  const own = plan.tests.map(({ name }) => name);
  const names = own.length > 1 ? [own.join(" and "), ...own] : own;
  const baseline = conditions.find(({ system, share }) => system === PLAIN_SYSTEM && !share);
  const first = await talliesOf(plan, baseline ?? conditions[0]);
  const measured: ExperimentCondition[] = [];
  for (const condition of conditions) {
    const tallies = condition === (baseline ?? conditions[0]) ? first : await talliesOf(plan, condition);
    const against = baseline && condition !== baseline ? first : [];
    const done = measured.push({
      name: conditionName(condition),
      ...condition,
      pairs: (await settingsOf(plan, condition)).pairs,
      results: names.flatMap((name, test) => resultsOf(name, tallies[test], against[test])),
    });
    onProgress?.({ stage: "Measuring", done, total: conditions.length, unit: "items" });
  }
  const { steps, batch, learning_rate: learningRate, lora } = await settingsOf(plan, conditions[0]);
  return {
    version: EXPERIMENT_VERSION,
    kind,
    training: { model, corpus: corpus.name, pairs: corpus.count, ...counts, steps, batch, learningRate, lora },
    language: DIRECTION.target,
    seeds,
    beams,
    tests: names.map((name, test) => ({ name, sentences: first[test][0].sentences })),
    baseline: baseline && conditionName(baseline),
    conditions: measured,
  };
}
