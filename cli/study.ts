import { constants } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { openCorpus } from "../lib/node/corpora.ts";
import { writeWhole } from "../lib/node/files.ts";
import { shardBytes } from "../lib/node/shard-file.ts";
import { checkWritable, writeStudy } from "../lib/node/studies.ts";
import type { ErrorType } from "../lib/noise/error-types.ts";
import { summarizeModel } from "../lib/sentence/analyzer.ts";
import { sumStudy } from "../lib/study/run.ts";
import type { StudySettings } from "../lib/study/study-file.ts";
import {
  errorTypes,
  type MeasureFlags,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withMeasureFlags,
} from "./options.ts";
import { writeFigures } from "./figures.ts";
import { endProgress, showProgress } from "./progress.ts";
import { type CorpusFlags, withCorpusFlags } from "./study-corpus.ts";
import { type OutputFlags, outputPaths, withOutputFlags } from "./study-output.ts";
import { printStudy } from "./study-report.ts";

interface Flags extends ModelFlags, MeasureFlags, CorpusFlags, OutputFlags {
  error?: ErrorType[];
  limit?: number;
  seed: number;
  shard?: StudySettings["shard"];
  examples: boolean;
}

function parseShard(text: string): StudySettings["shard"] {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Write it as 2/8, the second of eight. Shards count from 1.");
}

/** Ctrl-C, or a scheduler's time limit. The listeners stay, because npx passes one Ctrl-C on a second time. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) process.on(name, () => controller.abort(name));
  return controller.signal;
}

async function study(file: string, flags: Flags): Promise<void> {
  const { format, annotator, shard } = flags;
  const setup = await openFromFlags(flags);
  const { language } = setup.tagger;
  const corpus = await openCorpus(file, { format, annotator, language, onProgress: showProgress });
  const paths = outputPaths(flags, summarizeModel(setup), corpus.name, shard);
  for (const path of paths) await checkWritable(path, [file]);

  const signal = stopSignal();
  const summed = await sumStudy(setup, corpus, { ...flags, errors: flags.error }, { signal, onProgress: showProgress });
  endProgress();
  const { partial } = summed.study;
  for (const path of paths) {
    await (shard && !partial ? writeWhole(path, shardBytes(summed)) : writeStudy(path, summed.study));
  }
  printStudy(summed.study, paths);
  if (flags.figures) await writeFigures(summed.study, flags.figures);
  if (partial) process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
}

export function studyCommand(): Command {
  const command = new Command("study")
    .description("measure how the encoder notices and repairs errors over a corpus")
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .option("--error <types>", "the error types (default: all)", errorTypes)
    .option("--limit <n>", "take only the first n sentences", wholeNumber(1))
    .option("--seed <number>", "of the injected errors and the controls", wholeNumber(0), 1)
    .addOption(
      new Option("--shard <i/n>", "do one part of the work, as in 2/8, for `errata merge`")
        .argParser(parseShard)
        .conflicts("save"),
    )
    .option("--no-examples", "keep no sentence of the corpus in the study");
  return withMeasureFlags(withOutputFlags(withCorpusFlags(command))).action(study);
}
