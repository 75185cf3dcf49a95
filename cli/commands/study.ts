import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { counted } from "../../lib/base/format.ts";
import { shareOf } from "../../lib/corpus/chunks.ts";
import { checkHasOutput, checkTranslates } from "../../lib/model/task.ts";
import { writeWhole } from "../../lib/node/files.ts";
import { checksumOfItems } from "../../lib/node/unfinished-work.ts";
import { wordStatisticsFor } from "../../lib/sentence/measures/word-statistics.ts";
import { summarizeModel } from "../../lib/sentence/setup.ts";
import { withLanes } from "../../lib/study/node/encoder-lanes.ts";
import { shardBytes } from "../../lib/study/node/shard-file.ts";
import { writeStudy } from "../../lib/study/node/studies.ts";
import { spoolHeader } from "../../lib/study/rows/node/spool.ts";
import { settingsOf, sumStudy } from "../../lib/study/run.ts";
import type { StudySettings } from "../../lib/study/study-file.ts";
import {
  anyErrorTypesOption,
  checkAblation,
  type MeasureFlags,
  type ModelFlags,
  openFromFlags,
  shardOption,
  sureOption,
  wholeNumber,
  withMeasureFlags,
} from "../shared/options.ts";
import { checkOutput } from "../shared/outputs.ts";
import { endProgress, showProgress } from "../shared/progress.ts";
import { type CorpusFlags, corpusFromFlags, referencesFromFlags, withCorpusFlags } from "../shared/reading.ts";
import { RowDraft, SHARD_SPOOL, spoolBeside } from "../shared/row-draft.ts";
import { checkExplorerFiles, replaceExplorerFiles, wantsExplorer } from "../shared/row-explorer.ts";
import { checkRowOutputs, type RowFlags, rowPaths, withRowFlags, writeRowOutputs } from "../shared/row-outputs.ts";
import { reportStop, stoppedEarly, stopSignal } from "../shared/stop-signal.ts";
import { type OutputFlags, outputPaths, withOutputFlags, writePartial } from "../shared/study-output.ts";
import { printStudy } from "../shared/study-report.ts";
import {
  beamsOption,
  type CometFlags,
  type TranslatorFlags,
  withComet,
  withCometFlags,
  withMemory,
  withTranslator,
} from "../shared/translating.ts";
import { modelJob, openUnfinished } from "../shared/unfinished.ts";
import { writeFigures } from "./figures.ts";

interface Flags extends ModelFlags, MeasureFlags, CorpusFlags, OutputFlags, TranslatorFlags, CometFlags, RowFlags {
  error?: string[];
  sure?: boolean;
  limit?: number;
  seed: number;
  shard?: StudySettings["shard"];
  examples: boolean;
}

async function study(file: string, flags: Flags): Promise<void> {
  const { shard, reference } = flags;
  if (flags.comet && reference === undefined)
    throw new UserError("--comet scores translations, so it needs --reference.");
  checkAblation(flags);
  const setup = await openFromFlags(flags);
  const { manifest } = setup.model;
  if (reference !== undefined) checkTranslates(manifest);
  if (flags.damage || flags.trace) checkHasOutput(manifest);
  const sources = await corpusFromFlags(file, flags, setup.tagger.language);
  const corpus = await referencesFromFlags(sources, reference, flags, setup.task.target);
  const sentences = shareOf(corpus.count, { limit: flags.limit ?? null, shard: shard ?? null });
  const explorer = wantsExplorer(flags, flags.examples, sentences);
  const hasRows = rowPaths(flags).length > 0 || explorer;
  async function checkedPaths(): Promise<string[]> {
    const inputs = [file, reference, flags.corrected];
    const checked = await outputPaths(
      flags,
      { model: summarizeModel(setup), corpus, shard, limit: flags.limit },
      inputs,
    );
    const options = { inputs, force: flags.force };
    await checkRowOutputs(flags, checked, options);
    if (explorer && !shard) await checkExplorerFiles(checked, options);
    if (shard && hasRows) await checkOutput(spoolBeside(checked[0]), SHARD_SPOOL, options);
    return checked;
  }
  const paths = await checkedPaths();
  const translating = await withTranslator(setup, flags);
  const request = { ...flags, errors: flags.error };
  const rowDetail = { heads: flags.headRows !== undefined, states: flags.states !== undefined, explorer };
  const work = await openUnfinished(paths[0], {
    rows: hasRows ? rowDetail : undefined,
    study: settingsOf(request, setup, corpus),
    comet: flags.comet,
    model: modelJob(translating),
    corpus: await checksumOfItems(corpus.entries()),
  });
  const statistics = rowDetail.states ? await wordStatisticsFor(setup) : undefined;
  const rows = hasRows ? new RowDraft(work, spoolHeader(rowDetail, statistics)) : undefined;

  const { summed, signal } = await withComet(flags, (comet) =>
    withLanes({ ...withMemory(translating, work), comet }, { sentences }, async (ready) => {
      const signal = stopSignal();
      const hooks = { signal, work: rows ?? work, onRows: rows?.add, rowDetail, onProgress: showProgress };
      return { signal, summed: await sumStudy(ready, corpus, request, hooks) };
    }),
  );
  endProgress();
  const { study } = summed;
  if (study.partial) {
    if (study.sentences === 0) return stoppedEarly(signal);
    printStudy(study, await writePartial(study, paths, work), flags);
    if (rows) console.error("Its rows and states are written once it is finished.");
    return reportStop(signal, `after ${study.sentences.toLocaleString("en")} of ${counted(sentences, "sentence")}`);
  }
  // Checked again, since another file may have come there in the meantime.
  await checkedPaths();
  if (rows) await writeRowOutputs(flags, study, await rows.open());
  const beside = shard ? [] : await replaceExplorerFiles(paths, study, explorer ? await rows!.open() : undefined);
  for (const path of paths)
    await (shard ? writeWhole(path, shardBytes(summed, await rows?.keepBeside(path))) : writeStudy(path, study));
  await work.discard();
  printStudy(study, [...paths, ...beside, ...rowPaths(flags)], flags);
  if (flags.figures) await writeFigures(study, flags.figures, flags);
}

export function studyCommand(): Command {
  const command = new Command("study")
    .description("measure how the model notices and repairs errors over a corpus")
    .argument("<file>", "a corpus file, a public corpus by name, or - for standard input")
    .addOption(anyErrorTypesOption("article,nounnum,prep, and all of a corpus of pairs"))
    .addOption(sureOption())
    .option("--reference <file>", "the corpus's translations: adds BLEU and chrF, and MORPHEUS attacks against them")
    .addOption(beamsOption())
    .option("--damage", "add the damage that each error and its control do to the translation or the prediction")
    .option("--trace", "add each error's damage, patching map and knock-outs: seconds an error, so try --limit")
    .option("--limit <n>", "take only the first n sentences", wholeNumber(1))
    .option("--seed <number>", "of the injected errors and the controls", wholeNumber(0), 1)
    .addOption(shardOption("for `errata merge`").conflicts("save"))
    .option("--no-examples", "keep no sentence of the corpus in the study");
  return withMeasureFlags(withRowFlags(withOutputFlags(withCorpusFlags(withCometFlags(command))))).action(study);
}
