import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../lib/errors.ts";
import { openCorpus } from "../lib/node/corpora.ts";
import { withLanes } from "../lib/node/encoder-lanes.ts";
import { writeWhole } from "../lib/node/files.ts";
import { withReferences } from "../lib/node/references.ts";
import { shardBytes } from "../lib/node/shard-file.ts";
import { checkWritable, writeStudy } from "../lib/node/studies.ts";
import { PROBE_TYPES, type ProbeType } from "../lib/noise/error-types.ts";
import { summarizeModel } from "../lib/sentence/analyzer.ts";
import { shareOf } from "../lib/study/chunks.ts";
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
import { exitCodeOf, stoppedEarly, stopSignal } from "./stop-signal.ts";
import { type CometFlags, withComet, withCometFlags } from "./study-comet.ts";
import { type CorpusFlags, withCorpusFlags } from "./study-corpus.ts";
import { type OutputFlags, outputPaths, withOutputFlags } from "./study-output.ts";
import { printStudy } from "./study-report.ts";
import { beamsOption, type TranslatorFlags, withTranslator } from "./study-translator.ts";

interface Flags extends ModelFlags, MeasureFlags, CorpusFlags, OutputFlags, TranslatorFlags, CometFlags {
  error?: ProbeType[];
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

async function study(file: string, flags: Flags): Promise<void> {
  const { format, annotator, shard, reference } = flags;
  if (flags.comet && reference === undefined)
    throw new UserError("--comet scores translations, so it needs --reference.");
  const setup = await openFromFlags(flags);
  const { language } = setup.tagger;
  const sources = await openCorpus(file, { format, annotator, language, onProgress: showProgress });
  const corpus = await withReferences(sources, reference, {
    language: setup.direction.target,
    onProgress: showProgress,
  });
  const paths = outputPaths(flags, summarizeModel(setup), corpus.name, shard);
  for (const path of paths) await checkWritable(path, [file, reference ?? file]);
  if (flags.figures) await checkWritable(join(flags.figures, "figure.svg"));
  const translating = await withTranslator(setup, flags);

  const sentences = shareOf(sources.count, { limit: flags.limit ?? null, shard: shard ?? null });
  const { summed, signal } = await withComet(flags, (comet) =>
    withLanes({ ...translating, comet }, { sentences }, async (ready) => {
      const signal = stopSignal();
      const request = { ...flags, errors: flags.error };
      return { signal, summed: await sumStudy(ready, corpus, request, { signal, onProgress: showProgress }) };
    }),
  );
  endProgress();
  const { partial } = summed.study;
  if (partial && summed.study.sentences === 0) return stoppedEarly(signal);
  for (const path of paths) {
    await (shard && !partial ? writeWhole(path, shardBytes(summed)) : writeStudy(path, summed.study));
  }
  printStudy(summed.study, paths);
  if (flags.figures) await writeFigures(summed.study, flags.figures);
  if (partial) process.exitCode = exitCodeOf(signal);
}

export function studyCommand(): Command {
  const command = new Command("study")
    .description("measure how the encoder notices and repairs errors over a corpus")
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .option("--error <types>", "the error types (default: all but morpheus)", errorTypes(PROBE_TYPES))
    .option("--reference <file>", "the corpus's translations: adds BLEU and chrF, and MORPHEUS attacks against them")
    .addOption(beamsOption())
    .option("--limit <n>", "take only the first n sentences", wholeNumber(1))
    .option("--seed <number>", "of the injected errors and the controls", wholeNumber(0), 1)
    .addOption(
      new Option("--shard <i/n>", "do one part of the work, as in 2/8, for `errata merge`")
        .argParser(parseShard)
        .conflicts("save"),
    )
    .option("--no-examples", "keep no sentence of the corpus in the study");
  return withMeasureFlags(withOutputFlags(withCorpusFlags(withCometFlags(command)))).action(study);
}
