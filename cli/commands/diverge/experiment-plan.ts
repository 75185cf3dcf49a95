import { type Command, Option } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import type { ParallelCorpus } from "../../../lib/corpus/pairs.ts";
import { firstPairs, spreadPairs } from "../../../lib/corpus/sample-pairs.ts";
import type { Experiment } from "../../../lib/divergence/experiment/experiment-file.ts";
import { DIRECTION, type ExperimentPlan, resultsPath } from "../../../lib/divergence/experiment/node/runs.ts";
import { DEFAULT_MODEL } from "../../../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../../../lib/model/node/model-folder.ts";
import { checkpointFolder, ownLanguages, withLoadable } from "../../../lib/model/node/python-checkpoint.ts";
import { requirePack } from "../../../lib/model/node/require-pack.ts";
import { splitVariantId } from "../../../lib/model/pack/variant.ts";
import { checkTranslates, chooseTask } from "../../../lib/model/task.ts";
import type { Launch } from "../../../lib/node/run-training.ts";
import { beamSizesOption, checkpointOption, wholeNumber } from "../../shared/options.ts";
import { print } from "../../shared/print.ts";
import { showProgress, showStage } from "../../shared/progress.ts";
import { type PairFlags, withPairFlags } from "../../shared/reading.ts";
import { experimentReport } from "./experiment-report.ts";
import { openSet, SET_FORMS, setName } from "./pair-sets.ts";

export interface ExperimentFlags extends Launch, PairFlags {
  out: string;
  train: string;
  dev: string;
  test: string[];
  limit?: number;
  testLimit?: number;
  seeds: number;
  beams: number[];
  model: string;
  checkpoint?: string;
  fromScratch?: boolean;
}

export function withExperimentFlags(command: Command): Command {
  return withPairFlags(command)
    .showHelpAfterError("Flags for the training go after --, as in: -- --lora --steps 200")
    .argument("[training flags...]", "after --, flags for the training, as in: -- --lora --steps 200")
    .requiredOption("--out <folder>", "a new folder, or that of a stopped run to go on with")
    .option("--train <pairs>", `English and French: ${SET_FORMS}`, "wmt-train")
    .option("--dev <pairs>", "the development set, in the same forms", "wmt-dev")
    .option("--test <pairs...>", "the test sets, each in those forms", ["ntrex", "tico19"])
    .option("--limit <n>", "train on only the first n pairs", wholeNumber(1))
    .option("--test-limit <n>", "test on only n pairs, spread over each set", wholeNumber(2))
    .option("--seeds <n>", "how many runs of each condition", wholeNumber(1, 100), 3)
    .addOption(beamSizesOption())
    .option("--model <id>", "the model to start from", DEFAULT_MODEL)
    .addOption(checkpointOption())
    .addOption(new Option("--from-scratch", "start from a new base-size Transformer").conflicts("model"))
    .option("--python <path>", "the Python to train with (default: that of training/, or else python3)")
    .option("--accelerate [config]", "start each run with accelerate launch, for several GPUs or processes");
}

async function openTests(flags: ExperimentFlags): Promise<ParallelCorpus[]> {
  const { test, testLimit } = flags;
  const tests: ParallelCorpus[] = [];
  for (const names of test) {
    const name = setName(names);
    if (tests.some((other) => other.name === name)) throw new UserError(`Two test sets are named ${name}. Rename one.`);
    tests.push({ ...spreadPairs(await openSet(names, DIRECTION, flags), testLimit), name });
  }
  return tests;
}

async function startFrom(flags: ExperimentFlags): Promise<Pick<ExperimentPlan, "model" | "withStart">> {
  const { model, fromScratch } = flags;
  if (fromScratch) return { model: null, withStart: (work) => work(["--from-scratch"]) };
  if (splitVariantId(model).model !== model) throw new UserError(`${model} is a variant. Give its base with --model.`);
  const models = new ModelFolder();
  await requirePack(models, model, { ...flags, onProgress: showProgress });
  const manifest = await models.anyManifest(model);
  checkTranslates(manifest);
  const { source, target } = ownLanguages(manifest, chooseTask(manifest, DIRECTION));
  return {
    model: manifest.checkpoint,
    withStart: async (work) =>
      withLoadable(await checkpointFolder(manifest, models, showProgress, flags.checkpoint), (folder) =>
        work(["--model", folder, "--source", source, "--target", target]),
      ),
  };
}

/** A second file that follows a space lands among the training's flags. */
export function openTrainingSet(flags: ExperimentFlags, [first]: string[]): Promise<ParallelCorpus> {
  if (first && !first.startsWith("-")) {
    throw new UserError(`${first} belongs to no flag. Join a set's two files with a comma, as in a.en,a.fr.`);
  }
  return openSet(flags.train, DIRECTION, flags);
}

/** Opens every input, so that a bad one is refused before any work. */
export async function planOf(
  corpus: ParallelCorpus,
  trainingFlags: string[],
  flags: ExperimentFlags,
): Promise<ExperimentPlan> {
  const { out: folder, seeds, beams, python, accelerate, limit } = flags;
  const [dev, tests] = [await openSet(flags.dev, DIRECTION, flags), await openTests(flags)];
  return {
    ...{ folder, corpus: firstPairs(corpus, limit), dev, tests, seeds, beams, trainingFlags, python, accelerate },
    ...(await startFrom(flags)),
    onStage: showStage,
    onProgress: showProgress,
  };
}

export async function reportExperiment(plan: ExperimentPlan, experiment: Experiment): Promise<void> {
  await print(experimentReport(experiment));
  console.error(`\nWrote ${resultsPath(plan)}. Drop it on the Divergence page to see its charts.`);
}
