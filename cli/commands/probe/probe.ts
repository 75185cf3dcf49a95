import { join } from "node:path";
import { Command } from "commander";
import { tabulate } from "../../../lib/base/arrays.ts";
import { UserError } from "../../../lib/base/errors.ts";
import { stateName } from "../../../lib/base/format.ts";
import { parseWith } from "../../../lib/base/parse.ts";
import { ModelFolder } from "../../../lib/model/node/model-folder.ts";
import { learnedPath } from "../../../lib/model/pack/layout.ts";
import { nameSchema } from "../../../lib/model/pack/manifest.ts";
import { writeWhole } from "../../../lib/node/files.ts";
import { typeTitle, inTypeOrder, lettersOf, PAPER_TYPES } from "../../../lib/noise/error-types.ts";
import { calibrateProbes } from "../../../lib/probes/calibrate.ts";
import { openSplits, type ProbeCorpora } from "../../../lib/probes/node/open-splits.ts";
import { statesOnDisk } from "../../../lib/probes/node/state-files.ts";
import { addProbes, type ProbeFile } from "../../../lib/probes/probe-file.ts";
import { type ProbeTraining, trainProbes, typesIn } from "../../../lib/probes/train.ts";
import type { Setup } from "../../../lib/sentence/setup.ts";
import {
  anyErrorTypesOption,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withModelFlags,
} from "../../shared/options.ts";
import { checkWritable } from "../../shared/outputs.ts";
import { type ProbePlace, readProbesToCalibrate, readProbesToKeep } from "../../shared/probes-to-keep.ts";
import { showProgress, skipReporter } from "../../shared/progress.ts";
import { type CorpusFlags, corpusOptionsOf, withAdvice, withCorpusFlags } from "../../shared/reading.ts";
import { table } from "../../shared/table.ts";
import { beamsOption, checkAttackFlags, type TranslatorFlags, withTranslator } from "../../shared/translating.ts";
import { testCommand } from "./test.ts";

interface Flags extends ModelFlags, CorpusFlags, TranslatorFlags {
  dev?: string;
  test?: string;
  name: string;
  error?: string[];
  devReference?: string;
  testReference?: string;
  maxWords?: number;
  limit?: number;
  reserve?: number;
  epochs?: number;
  seed: number;
  out?: string;
}

interface Job {
  setup: Setup;
  training: Omit<ProbeTraining, "types">;
  /** Where the earlier probes are, if there are any, and where the result goes. */
  place: ProbePlace;
  path: string;
}

function referencesOf(flags: Flags): ProbeCorpora["references"] {
  const { dev, test, reference, devReference, testReference } = flags;
  checkAttackFlags({ ...flags, reference: reference ?? devReference ?? testReference });
  if ((devReference && !dev) || (testReference && !test)) {
    throw new UserError("--dev-reference goes with --dev, and --test-reference with --test. Give both, or neither.");
  }
  return { train: reference, development: devReference, test: testReference };
}

/** Opens the model and the corpus, and makes sure that the result can be written. */
async function prepare(file: string, flags: Flags): Promise<Job> {
  const { dev, test, limit, reserve, maxWords, seed } = flags;
  const name = parseWith(nameSchema, flags.name, "--name");
  const reporting = { seed, onProgress: showProgress, onSkipped: skipReporter() };
  const references = referencesOf(flags);
  const setup = await openFromFlags({ ...flags, probes: false });
  const corpusOptions = corpusOptionsOf(flags, setup.tagger.language);
  const corpora = { train: file, development: dev, test, corpusOptions };
  const splits = await withAdvice(
    openSplits(
      { ...corpora, references: { ...references, language: setup.task.target } },
      { ...reporting, limit, reserve, maxWords },
    ),
  );
  const models = new ModelFolder();
  const path = flags.out ?? join(models.root, learnedPath("probes", setup.model.manifest.id, setup.task, name));
  await checkWritable(
    path,
    [file, dev, test, flags.corrected].filter((input) => input !== undefined),
  );
  return {
    setup,
    training: { ...reporting, splits, stateStore: statesOnDisk },
    path,
    place: flags.out ? { path } : { models, name },
  };
}

function printCalibration({ probes }: ProbeFile, types: readonly string[]): void {
  const calibrations = types.map((type) => ({ name: typeTitle(type), ...probes[type]!.calibration! }));
  const states = tabulate(calibrations[0].falseAlarms.length, stateName);
  const cells = (shares: number[] | null): string[] => states.map((_, state) => shares?.[state].toFixed(2) ?? "-");
  const rows = calibrations.flatMap(({ name, recall, falseAlarms }) => [
    [`${name}, recall`, ...cells(recall)],
    [`${name}, false alarms`, ...cells(falseAlarms)],
  ]);
  console.log(table([["calibrated", ...states], ...rows]));
  for (const { name, thresholds } of calibrations) {
    if (Object.values(thresholds).flat().some(Boolean)) continue;
    console.log(
      `The ${name} probes flag nothing: too few correct uses were held out to set a threshold. Give more text.`,
    );
  }
}

async function train(file: string, flags: Flags): Promise<void> {
  const { name, epochs, beams, error = PAPER_TYPES } = flags;
  const { setup, training, path, place } = await prepare(file, flags);
  const types = typesIn({ ...training, types: error });
  const earlier = await readProbesToKeep(setup, types, place);

  const result = await trainProbes(await withTranslator(setup, flags), { ...training, types, epochs, beams });
  await writeWhole(path, JSON.stringify(earlier ? addProbes(earlier, result) : result));
  const rows = types.map((type) => {
    const { f1, wordOnlyF1, testErrors } = result.probes[type]!;
    return [typeTitle(type), ...[...f1, wordOnlyF1].map((value) => value.toFixed(2)), String(testErrors)];
  });
  const states = tabulate(setup.model.manifest.network.layers + 1, stateName);
  console.log(`${table([["test F1", ...states, "word alone", "errors"], ...rows])}\n`);
  printCalibration(result, types);
  console.log(`\nWrote ${path}`);
  const kept = Object.keys(earlier?.probes ?? {}).filter((type) => !types.includes(type));
  if (kept.length > 0) console.log(`Kept its other probes: ${kept.map((type) => typeTitle(type)).join(", ")}.`);
  if (!flags.out) console.log(`Choose "${name}" under Probes in the dashboard, or pass --probes ${name}.`);
}

async function calibrate(file: string, flags: Flags): Promise<void> {
  const { setup, training, path, place } = await prepare(file, flags);
  const earlier = await readProbesToCalibrate(setup, place);
  const trained = inTypeOrder(Object.keys(earlier.probes));
  const types =
    flags.error?.map((name) => trained.find((type) => lettersOf(type) === lettersOf(name)) ?? name) ?? trained;
  const missing = types.find((type) => !trained.includes(type));
  if (missing || types.length === 0) {
    throw new UserError(
      `The set has no ${missing ? `${typeTitle(missing)} ` : ""}probes. Train them with errata probe train.`,
    );
  }
  const result = await calibrateProbes(setup, earlier, { ...training, types });
  await writeWhole(path, JSON.stringify(result));
  printCalibration(result, types);
  console.log(`\nWrote ${path}`);
}

/** The corpus and the flags that both commands take. */
function corpusCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .option("--dev <file>", "the development set (default: a tenth of the corpus)")
    .option("--test <file>", "the test set (default: a tenth of the corpus)")
    .option("--name <name>", "what the dashboard and --probes call them", "custom")
    .option("--max-words <n>", "take only sentences of at most n words, counting punctuation", wholeNumber(1))
    .option("--limit <n>", "take only the first n sentences of each set", wholeNumber(1))
    .option("--reserve <n>", "sentences after the limit, for words that lack the uses for a threshold", wholeNumber(1))
    .option("--seed <number>", "of the errors and the training", wholeNumber(0), 1);
}

export function probeCommand(): Command {
  const trainCommand = corpusCommand("train", "train and calibrate error-detection probes on a corpus")
    .addOption(anyErrorTypesOption(PAPER_TYPES.join()))
    .option("--reference <file>", "the corpus's translations, for MORPHEUS (default: the model's own)")
    .option("--dev-reference <file>", "the same for --dev")
    .option("--test-reference <file>", "the same for --test")
    .addOption(beamsOption())
    .option("--epochs <n>", "of the paper's probes, at most (default: 50)", wholeNumber(1))
    .option("--out <file>", "write the probes here, not to the model folder");
  const calibrateCommand = corpusCommand("calibrate", "add calibrated scores to probes that were trained earlier")
    .addOption(anyErrorTypesOption("all that the probes have"))
    .option("--out <file>", "calibrate this probe file in place, not a set in the model folder");
  return new Command("probe")
    .description("error-detection probes")
    .addCommand(withModelFlags(withCorpusFlags(trainCommand)).action(train))
    .addCommand(withModelFlags(withCorpusFlags(calibrateCommand)).action(calibrate))
    .addCommand(testCommand());
}
