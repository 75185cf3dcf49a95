import { Command } from "commander";
import { UserError } from "../lib/errors.ts";
import { openCorpus } from "../lib/node/corpora.ts";
import { readJson } from "../lib/node/files.ts";
import { withReferences } from "../lib/node/references.ts";
import { checkWritable, writeStudy } from "../lib/node/studies.ts";
import { ERROR_TYPES, type ErrorType } from "../lib/noise/error-types.ts";
import { DEFAULT_DRAWS, DEFAULT_SIZES, runCausalTest } from "../lib/study/causal.ts";
import { parseStudy, type Study } from "../lib/study/study-file.ts";
import { writeFigures } from "./figures.ts";
import { checkpointOption, errorTypes, openFromFlags, wholeNumber } from "./options.ts";
import { endProgress, showProgress, skipReporter } from "./progress.ts";
import { causalReport } from "./study-quality-report.ts";
import { beamsOption, withTranslator } from "./study-translator.ts";
import { exitCodeOf, stoppedEarly, stopSignal } from "./stop-signal.ts";

interface Flags {
  reference: string;
  error?: ErrorType[];
  heads: number[];
  draws: number;
  limit?: number;
  seed?: number;
  beams?: number;
  checkpoint?: string;
  out?: string;
  figures?: string;
}

async function readWholeStudy(path: string): Promise<Study> {
  const study = parseStudy(await readJson(path), path);
  const { shard, mask } = study.settings;
  if (shard) throw new UserError(`${path} is a shard. Join the shards with errata merge first.`);
  if (mask.length > 0) throw new UserError(`${path} has a mask, and the test sets its own. Give a study without one.`);
  return study;
}

async function causal(path: string, file: string, flags: Flags): Promise<void> {
  const { out = path, checkpoint, limit, draws, beams } = flags;
  const study = await readWholeStudy(path);
  await checkWritable(out, [file, flags.reference]);
  const { id, revision, precision, source, target } = study.model;
  const setup = await openFromFlags({ model: id, precision, source, target, checkpoint, probes: false });
  if (setup.model.manifest.revision !== revision) {
    throw new UserError(`${path} is of another revision of ${id} than the one here. Run errata study again.`);
  }
  const { format, annotator, seed } = study.settings;
  const reading = { format: format ?? undefined, annotator: annotator ?? undefined, onProgress: showProgress };
  const sources = await openCorpus(file, { ...reading, language: setup.tagger.language });
  if (sources.sha256 !== study.corpus.sha256) {
    throw new UserError(
      `${path} is a study of ${study.corpus.name}, and ${file} has other contents. Give that corpus.`,
    );
  }
  const corpus = await withReferences(sources, flags.reference, { language: target, onProgress: showProgress });
  const translating = await withTranslator(setup, flags);

  const signal = stopSignal();
  const report = skipReporter();
  try {
    study.causal = await runCausalTest(
      translating,
      corpus,
      { errors: flags.error, sizes: flags.heads, seed: flags.seed ?? seed, limit, draws, beams },
      { signal, onProgress: showProgress, onSkipped: ({ line, reason }) => report(corpus.name, line, reason) },
    );
  } catch (error) {
    if (error !== signal.reason) throw error;
    return stoppedEarly(signal);
  }
  endProgress();
  await writeStudy(out, study);
  console.log(causalReport(study.causal));
  console.error(`\nWrote ${out}`);
  if (flags.figures) await writeFigures(study, flags.figures);
  if (study.causal.partial) process.exitCode = exitCodeOf(signal);
}

export function causalCommand(): Command {
  const sizes = (text: string): number[] => text.split(",").map((size) => wholeNumber(1)(size.trim()));
  return new Command("causal")
    .description("mask the heads of highest excess gain, and see what errors then cost the translation")
    .argument("<study>", "a study file, which names the model and gains the result")
    .argument("<file>", "that study's corpus")
    .requiredOption("--reference <file>", "its translations, as a file or a public corpus by name")
    .option("--heads <numbers>", "how many heads to mask, with commas", sizes, DEFAULT_SIZES)
    .option("--draws <n>", "random masks of each size for each sentence", wholeNumber(1, 100), DEFAULT_DRAWS)
    .option("--error <types>", "the error types (default: all)", errorTypes(ERROR_TYPES))
    .option("--limit <n>", "take only the first n sentences, for the two halves together", wholeNumber(2))
    .option("--seed <number>", "of the errors and the draws (default: the study's)", wholeNumber(0))
    .addOption(beamsOption())
    .addOption(checkpointOption())
    .option("--out <file>", "write the study here, not over itself")
    .option("--figures <folder>", "also draw the study's figures there, as SVG")
    .action(causal);
}
