import { parse } from "node:path";
import { Command } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { counted, languageName } from "../../../lib/base/format.ts";
import { findSource } from "../../../lib/corpus/node/corpora.ts";
import { spreadPairs } from "../../../lib/corpus/sample-pairs.ts";
import { type Experiment, parseExperiment } from "../../../lib/divergence/experiment/experiment-file.ts";
import { measureRuns, type Run } from "../../../lib/divergence/experiment/measurement.ts";
import { modelOutputs } from "../../../lib/divergence/experiment/model-outputs.ts";
import { DIRECTION } from "../../../lib/divergence/experiment/node/runs.ts";
import { type Output, readOutputs } from "../../../lib/divergence/experiment/outputs.ts";
import { DEFAULT_MODEL } from "../../../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../../../lib/model/node/model-folder.ts";
import { openTranslator } from "../../../lib/model/node/open-translator.ts";
import { requirePack } from "../../../lib/model/node/require-pack.ts";
import { openTargetTokenizer } from "../../../lib/model/node/target-tokenizer.ts";
import { readJson, writeWhole } from "../../../lib/node/files.ts";
import {
  beamSizesOption,
  forceOption,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withModelFlags,
} from "../../shared/options.ts";
import { checkOutput, type OutputKind, startsVersioned } from "../../shared/outputs.ts";
import { print, readerLeft } from "../../shared/print.ts";
import { endProgress, showProgress, skipReporter } from "../../shared/progress.ts";
import { type PairFlags, withPairFlags } from "../../shared/reading.ts";
import { sayAtExit } from "../../shared/stream.ts";
import { experimentReport } from "./experiment-report.ts";
import { openSet, SET_FORMS, setName } from "./pair-sets.ts";

interface Flags extends ModelFlags, PairFlags {
  test?: string;
  testLimit?: number;
  beams: number[];
  name?: string;
  outputs?: boolean;
  out?: string;
  force?: boolean;
  json?: boolean;
}

/** The results of `compare` and `sweep` have the same format, but took days of training. */
const MEASUREMENT: OutputKind = {
  name: "an earlier measurement",
  recognises: async (start, path) =>
    startsVersioned(start) && parseExperiment(await readJson(path)).kind === "measurement",
};

/** What only running a model gives a meaning to. */
const RUNNING_FLAGS = [
  "model",
  "variant",
  "source",
  "precision",
  "checkpoint",
  "beams",
  "testLimit",
  "outputs",
  "columns",
  "anyLanguage",
];

async function measureFiles(paths: string[], flags: Flags): Promise<Experiment> {
  const runs: Run[] = [];
  for (const path of paths) runs.push({ name: path, outputs: readOutputs(await findSource(path)) });
  const { target = DIRECTION.target, name = paths.length > 1 ? `mean of ${paths.length} runs` : "one run" } = flags;
  return measureRuns(runs, { name, test: parse(paths[0]).name, language: target.toLowerCase() });
}

/** A reference called `test.fr` names its language, if the model has that one. */
async function targetOf(set: string, flags: Flags): Promise<string | undefined> {
  if (flags.target) return flags.target;
  const { model = DEFAULT_MODEL } = flags;
  const [models, language] = [new ModelFolder(), parse(set).ext.slice(1).toLowerCase()];
  await requirePack(models, model, { ...flags, onProgress: showProgress });
  const { framing } = await models.anyManifest(model);
  return Object.keys(framing.targets).find((code) => languageName(code) === languageName(language));
}

async function runModel(set: string, flags: Flags): Promise<{ run: Run; language: string }> {
  const { beams, checkpoint, testLimit } = flags;
  const setup = await openFromFlags({ ...flags, target: await targetOf(set, flags), probes: false });
  const test = spreadPairs(await openSet(set, setup.task, flags), testLimit);
  const translator = await openTranslator(setup, { checkpoint, onProgress: showProgress });
  const tokenize = await openTargetTokenizer(translator, { checkpoint, onProgress: showProgress });
  const reportSkip = skipReporter();
  const outputs: AsyncIterable<Output> = modelOutputs(translator, tokenize, test, {
    beams,
    onSkip: (line, reason) => reportSkip(test.name, line, reason),
    onDone: (done) => showProgress({ stage: "Translating", done, total: test.count, unit: "items" }),
  });
  const { id, precision } = setup.model.manifest;
  return { run: { name: flags.name ?? `${id} (${precision})`, outputs }, language: setup.task.target };
}

async function report(experiment: Experiment, { out, json }: Flags): Promise<void> {
  endProgress();
  await print(json ? `${JSON.stringify(experiment)}\n` : experimentReport(experiment));
  if (out) await writeWhole(out, JSON.stringify(experiment));
}

async function printOutputs({ outputs }: Run): Promise<void> {
  let done = 0;
  const finished = sayAtExit(
    () => !readerLeft() && `Stopped after ${counted(done, "pair")}. The output is whole only up to there.`,
  );
  for await (const output of outputs) {
    if (!(await print(`${JSON.stringify(output)}\n`))) return;
    done++;
  }
  finished();
}

async function measure(paths: string[], flags: Flags, command: Command): Promise<void> {
  const { test } = flags;
  if (paths.length > 0 === (test !== undefined)) {
    throw new UserError("Give either files of outputs, or --test with a test set to run a model on.");
  }
  if (flags.out !== undefined) {
    await checkOutput(flags.out, MEASUREMENT, { ...flags, inputs: [...paths, test, ...(test?.split(",") ?? [])] });
  }
  if (test === undefined) {
    const isGiven = (name: string): boolean =>
      RUNNING_FLAGS.includes(name) && command.getOptionValueSource(name) === "cli";
    const stray = command.options.find((option) => isGiven(option.attributeName()));
    if (stray) throw new UserError(`${stray.long} goes with --test. Files of outputs are measured as they are.`);
    return report(await measureFiles(paths, flags), flags);
  }
  if (flags.outputs && flags.out) throw new UserError("--outputs measures nothing, so it cannot go with --out.");
  const { run, language } = await runModel(test, flags);
  if (!flags.outputs) return report(await measureRuns([run], { name: run.name, test: setName(test), language }), flags);
  return printOutputs(run);
}

export function measureCommand(): Command {
  const command = new Command("measure")
    .description("measure quality, degeneration, confidence and calibration, of a trained system or of any model")
    .argument("[outputs...]", "a system's outputs on one test set, a file for each seed; French unless --target says")
    .option("--test <pairs>", `run a model on these: ${SET_FORMS}`)
    .option("--test-limit <n>", "only n pairs, spread over the set", wholeNumber(2))
    .addOption(beamSizesOption())
    .option("--outputs", "print the model's hypotheses and token probabilities, in place of measuring them")
    .option("--name <text>", "what the report and the page call it")
    .option("--out <file>", "write the results for the Divergence page too")
    .addOption(forceOption())
    .option("--json", "print JSON");
  return withModelFlags(withPairFlags(command)).action(measure);
}
