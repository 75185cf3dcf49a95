import { existsSync } from "node:fs";
import { tabulate } from "../../../base/arrays.ts";
import type { PairFile, ParallelCorpus, ParallelPair } from "../../../corpus/pairs.ts";
import { writeWhole } from "../../../node/files.ts";
import { withSoleUse } from "../../../node/lock.ts";
import { checkFlags } from "../../../node/run-training.ts";
import { claimFolder } from "../../../node/staged-folder.ts";
import { checksumOfItems } from "../../../node/unfinished-work.ts";
import type { CorruptionType } from "../../synthetic/types.ts";
import type { DivergenceOptions } from "../../tagger/node/open.ts";
import { type Condition, conditionId, type System } from "../conditions.ts";
import type { Experiment } from "../experiment-file.ts";
import { type PoolPair, readTagFile } from "../tag-file.ts";
import { measureExperiment } from "./measure-runs.ts";
import { dataPath, ensureRun, type ExperimentPlan, resultsPath } from "./runs.ts";
import * as data from "./training-data.ts";

/** Every training seed sees the same corrupted corpus. */
const CORRUPTION_SEED = 1;

export interface Comparison extends Pick<DivergenceOptions, "tagger"> {
  systems: System[];
  /** The share of the pairs to corrupt before tagging, and the types to draw from. */
  corrupt: number;
  types: CorruptionType[];
  /** In place of the tagger's, with the whole corpus that they must match. */
  tags?: { file: PairFile; corpus: ParallelCorpus };
}

async function checksum(items: AsyncIterable<object>): Promise<string> {
  return (await checksumOfItems(items)).slice(0, 16);
}

/** Spaces around a sentence change no result, and the checksums in earlier folders leave them out. */
async function* trimmed(corpus: ParallelCorpus): AsyncGenerator<ParallelPair> {
  for await (const pair of corpus.pairs()) yield { ...pair, source: pair.source.trim(), target: pair.target.trim() };
}

/** More seeds, conditions or test sets may be added to a folder. Anything else must be as it was. */
async function inFolder(
  plan: ExperimentPlan,
  settings: Record<string, unknown>,
  work: () => Promise<Experiment>,
): Promise<Experiment> {
  const { folder, corpus, dev, tests, beams, model, trainingFlags } = plan;
  const sets = { corpus, dev, ...Object.fromEntries(tests.map((test) => [`test ${test.name}`, test])) };
  const all: Record<string, unknown> = { ...settings, model, beams };
  for (const [name, set] of Object.entries(sets)) all[name] = await checksum(trimmed(set));
  // The training flags are recorded once they have worked, so that a mistyped one does not spoil the folder.
  await claimFolder(folder, "experiment", all, { trainingFlags });
  return withSoleUse(folder, async () => {
    const experiment = await work();
    await writeWhole(resultsPath(plan), JSON.stringify(experiment));
    return experiment;
  });
}

/** Seed by seed, so that a run that is cut short has something of every condition. */
async function runAll(
  plan: ExperimentPlan,
  conditions: readonly Condition[],
  corpusOf: (condition: Condition) => Promise<string>,
): Promise<void> {
  for (const seed of tabulate(plan.seeds, (index) => index + 1)) {
    for (const condition of conditions) await ensureRun(plan, condition, seed, () => corpusOf(condition));
  }
}

export function runSweep(plan: ExperimentPlan, conditions: readonly Condition[]): Promise<Experiment> {
  const { corpus, onProgress } = plan;
  async function corpusOf(condition: Condition): Promise<string> {
    const { type, share = 0 } = condition;
    const path = dataPath(plan, `${conditionId(condition)}.jsonl`);
    const corruption = { types: type ? [type] : [], share, seed: CORRUPTION_SEED };
    await data.ensureCorrupted(path, corpus, corruption, { total: corpus.count, onProgress });
    return path;
  }
  return inFolder(plan, { kind: "sweep" }, async () => {
    await runAll(plan, conditions, corpusOf);
    const counted = [];
    for (const one of conditions) counted.push({ ...one, corrupted: await data.countDivergent(await corpusOf(one)) });
    return measureExperiment(plan, "sweep", counted);
  });
}

export async function runComparison(plan: ExperimentPlan, comparison: Comparison): Promise<Experiment> {
  const { corpus, onProgress } = plan;
  const { systems, corrupt, types, tags, tagger } = comparison;
  const work = { total: corpus.count, onProgress, tagger };
  const [corrupted, tagged, pool] = ["corrupted", "tagged", "pool"].map((name) => dataPath(plan, `${name}.jsonl`));
  async function* ownTagged({ file, corpus: whole }: NonNullable<Comparison["tags"]>): AsyncGenerator<PoolPair> {
    let given = 0;
    for await (const pair of readTagFile(file, whole)) if (given++ < corpus.count) yield pair;
  }
  const pairs = (): AsyncIterable<ParallelPair> =>
    corrupt > 0 ? data.textsOf(data.readPool(corrupted)) : corpus.pairs();

  // Reading the tags to their end refuses a bad line before any work is done.
  const ownTags = tags ? await checksum(readTagFile(tags.file, tags.corpus)) : null;
  // Tagging a corpus can take hours, and only then would a training start.
  if (!tags && !existsSync(tagged)) {
    await checkFlags("systems.flags", [...plan.trainingFlags, ...(plan.model ? [] : ["--from-scratch"])], plan);
  }
  return inFolder(plan, { kind: "comparison", corrupt, types, tagger: tagger ?? null, tags: ownTags }, async () => {
    if (corrupt > 0)
      await data.ensureCorrupted(corrupted, corpus, { types, share: corrupt, seed: CORRUPTION_SEED }, work);
    await (tags ? data.ensureCopied(tagged, () => ownTagged(tags), work) : data.ensureTagged(tagged, pairs, work));
    if (systems.includes("laser")) await data.ensureSimilarity(pool, tagged, work);
    const conditions = systems.map((system) => ({ system }));
    await runAll(plan, conditions, async ({ system }) => (system === "laser" ? pool : tagged));
    return measureExperiment(plan, "comparison", conditions, {
      corrupted: corrupt > 0 ? await data.countDivergent(corrupted) : undefined,
      divergent: await data.countDivergent(tagged),
    });
  });
}
