import { join } from "node:path";
import { Command } from "commander";
import { tabulate } from "../lib/arrays.ts";
import { UserError } from "../lib/errors.ts";
import { stateName } from "../lib/format.ts";
import { writeWhole } from "../lib/node/files.ts";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { type ProbeCorpora, readSplits } from "../lib/node/probe-splits.ts";
import { readProbesToKeep } from "../lib/node/probes-to-keep.ts";
import { checkWritable } from "../lib/node/studies.ts";
import { trainProbes } from "../lib/node/train-probes.ts";
import { ERROR_NAMES, ERROR_TYPES, PROBE_TYPES, type ProbeType } from "../lib/noise/error-types.ts";
import { learnedPath } from "../lib/pack/layout.ts";
import { nameSchema } from "../lib/pack/manifest.ts";
import { parseWith } from "../lib/parse.ts";
import { addProbes } from "../lib/probes/probe-file.ts";
import { errorTypes, type ModelFlags, openFromFlags, wholeNumber, withModelFlags } from "./options.ts";
import { showProgress, skipReporter } from "./progress.ts";
import { type CorpusFlags, withCorpusFlags } from "./study-corpus.ts";
import { beamsOption, checkAttackFlags, type TranslatorFlags, withTranslator } from "./study-translator.ts";
import { table } from "./table.ts";

interface Flags extends ModelFlags, CorpusFlags, TranslatorFlags {
  dev?: string;
  test?: string;
  name: string;
  error?: ProbeType[];
  devReference?: string;
  testReference?: string;
  maxWords?: number;
  limit?: number;
  epochs?: number;
  seed: number;
  out?: string;
}

function referencesOf(flags: Flags): ProbeCorpora["references"] {
  const { dev, test, reference, devReference, testReference } = flags;
  checkAttackFlags({ ...flags, reference: reference ?? devReference ?? testReference });
  if ((devReference && !dev) || (testReference && !test)) {
    throw new UserError("--dev-reference goes with --dev, and --test-reference with --test. Give both, or neither.");
  }
  return { train: reference, development: devReference, test: testReference };
}

async function train(file: string, flags: Flags): Promise<void> {
  const { dev, test, limit, maxWords, seed, epochs, beams, format, annotator, error: types = ERROR_TYPES } = flags;
  const name = parseWith(nameSchema, flags.name, "--name");
  const training = { types, seed, epochs, beams, onProgress: showProgress, onSkipped: skipReporter() };
  const references = referencesOf(flags);
  const setup = await openFromFlags({ ...flags, probes: false });
  const corpusOptions = { format, annotator, language: setup.tagger.language, onProgress: showProgress };
  const corpora = { train: file, development: dev, test, limit, maxWords, corpusOptions };
  const splits = await readSplits(
    { ...corpora, references: { ...references, language: setup.direction.target } },
    training,
  );
  const { id, network } = setup.model.manifest;
  const models = new ModelFolder();
  const path = flags.out ?? join(models.root, learnedPath("probes", id, { ...setup.direction, name }));
  await checkWritable(path, [file]);
  const earlier = await readProbesToKeep(setup, types, flags.out ? { path } : { models, name });

  const result = await trainProbes(await withTranslator(setup, flags), { ...training, splits });
  await writeWhole(path, JSON.stringify(earlier ? addProbes(earlier, result) : result));
  const rows = types.map((type) => {
    const { f1, wordOnlyF1, testErrors } = result.probes[type]!;
    return [ERROR_NAMES[type], ...[...f1, wordOnlyF1].map((value) => value.toFixed(2)), String(testErrors)];
  });
  console.log(table([["test F1", ...tabulate(network.layers + 1, stateName), "word alone", "errors"], ...rows]));
  console.log(`\nWrote ${path}`);
  const kept = PROBE_TYPES.filter((type) => earlier?.probes[type] && !result.probes[type]);
  if (kept.length > 0) console.log(`Kept its other probes: ${kept.map((type) => ERROR_NAMES[type]).join(", ")}.`);
  if (!flags.out) console.log(`Choose "${name}" under Probes in the dashboard, or pass --probes ${name}.`);
}

export function probeCommand(): Command {
  const trainCommand = new Command("train")
    .description("train error-detection probes on a corpus")
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .option("--dev <file>", "the development set (default: a tenth of the corpus)")
    .option("--test <file>", "the test set (default: a tenth of the corpus)")
    .option("--name <name>", "what the dashboard and --probes call them", "custom")
    .option("--error <types>", "the error types (default: all but morpheus)", errorTypes(PROBE_TYPES))
    .option("--reference <file>", "the corpus's translations, for MORPHEUS (default: the model's own)")
    .option("--dev-reference <file>", "the same for --dev")
    .option("--test-reference <file>", "the same for --test")
    .addOption(beamsOption())
    .option("--max-words <n>", "take only sentences of at most n words, counting punctuation", wholeNumber(1))
    .option("--limit <n>", "take only the first n sentences of each set", wholeNumber(1))
    .option("--epochs <n>", "at most (default: 50)", wholeNumber(1))
    .option("--seed <number>", "of the errors and the training", wholeNumber(0), 1)
    .option("--out <file>", "write the probes here, not to the model folder");
  return new Command("probe")
    .description("error-detection probes")
    .addCommand(withModelFlags(withCorpusFlags(trainCommand)).action(train));
}
