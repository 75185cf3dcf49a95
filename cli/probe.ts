import { join } from "node:path";
import { Command } from "commander";
import { tabulate } from "../lib/arrays.ts";
import { stateName } from "../lib/format.ts";
import { writeWhole } from "../lib/node/files.ts";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { readSplits } from "../lib/node/probe-splits.ts";
import { trainProbes } from "../lib/node/train-probes.ts";
import { ERROR_NAMES, ERROR_TYPES, type ErrorType } from "../lib/noise/error-types.ts";
import { learnedPath } from "../lib/pack/layout.ts";
import { nameSchema } from "../lib/pack/manifest.ts";
import { parseWith } from "../lib/parse.ts";
import { errorTypes, type ModelFlags, openFromFlags, wholeNumber, withModelFlags } from "./options.ts";
import { endProgress, showProgress } from "./progress.ts";
import { type CorpusFlags, withCorpusFlags } from "./study-corpus.ts";
import { table } from "./table.ts";

interface Flags extends ModelFlags, CorpusFlags {
  dev?: string;
  test?: string;
  name: string;
  error?: ErrorType[];
  limit?: number;
  epochs?: number;
  seed: number;
  out?: string;
}

/** A line is met once for each error type, and reported once. */
function skipReporter(): (corpus: string, line: number, reason: string) => void {
  const reported = new Set<string>();
  return (corpus, line, reason) => {
    const place = `${corpus}, line ${line}`;
    if (reported.has(place)) return;
    reported.add(place);
    endProgress();
    console.error(`Skipped ${place}: ${reason}`);
  };
}

async function train(file: string, flags: Flags): Promise<void> {
  const { dev, test, limit, seed, epochs, format, annotator, error: types = ERROR_TYPES } = flags;
  const name = parseWith(nameSchema, flags.name, "--name");
  const training = { types, seed, epochs, onProgress: showProgress, onSkipped: skipReporter() };
  const setup = await openFromFlags({ ...flags, probes: false });
  const corpusOptions = { format, annotator, language: setup.tagger.language, onProgress: showProgress };
  const corpora = { train: file, development: dev, test, limit, corpusOptions };
  const splits = await readSplits(corpora, training);
  const { id, network } = setup.model.manifest;
  const result = await trainProbes(setup, { ...training, splits });

  const path = flags.out ?? join(new ModelFolder().root, learnedPath("probes", id, { ...setup.direction, name }));
  await writeWhole(path, JSON.stringify(result));
  const rows = types.map((type) => {
    const { f1, wordOnlyF1, testErrors } = result.probes[type]!;
    return [ERROR_NAMES[type], ...[...f1, wordOnlyF1].map((value) => value.toFixed(2)), String(testErrors)];
  });
  console.log(table([["test F1", ...tabulate(network.layers + 1, stateName), "word alone", "errors"], ...rows]));
  console.log(`\nWrote ${path}`);
  if (!flags.out) console.log(`Choose "${name}" under Probes in the dashboard, or pass --probes ${name}.`);
}

export function probeCommand(): Command {
  const trainCommand = new Command("train")
    .description("train error-detection probes on a corpus")
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .option("--dev <file>", "the development set (default: a tenth of the corpus)")
    .option("--test <file>", "the test set (default: a tenth of the corpus)")
    .option("--name <name>", "what the dashboard and --probes call them", "custom")
    .option("--error <types>", "the error types (default: all)", errorTypes)
    .option("--limit <n>", "take only the first n sentences of each set", wholeNumber(1))
    .option("--epochs <n>", "at most (default: 50)", wholeNumber(1))
    .option("--seed <number>", "of the errors and the training", wholeNumber(0), 1)
    .option("--out <file>", "write the probes here, not to the model folder");
  return new Command("probe")
    .description("error-detection probes")
    .addCommand(withModelFlags(withCorpusFlags(trainCommand)).action(train));
}
