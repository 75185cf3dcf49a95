import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { counted } from "../../lib/base/format.ts";
import type { Ablation } from "../../lib/model/mask.ts";
import { readJson } from "../../lib/node/files.ts";
import { checksumOfItems } from "../../lib/node/unfinished-work.ts";
import { type ErrorType, PAPER_TYPES } from "../../lib/noise/error-types.ts";
import { REPLACING_TYPES } from "../../lib/noise/rules/index.ts";
import { DEFAULT_DRAWS, DEFAULT_SIZES, runCausalTest } from "../../lib/study/causal/causal.ts";
import { writeStudy } from "../../lib/study/node/studies.ts";
import { parseStudy, type Study } from "../../lib/study/study-file.ts";
import {
  ablationOption,
  checkpointOption,
  errorTypesOption,
  forceOption,
  openFromFlags,
  wholeNumber,
} from "../shared/options.ts";
import { checkOutput } from "../shared/outputs.ts";
import { endProgress, showProgress, skipReporter } from "../shared/progress.ts";
import type { PublishedFlag } from "../shared/published.ts";
import {
  corpusFromFlags,
  flagsOfStudy,
  type LanguageFlag,
  referencesFromFlags,
  withLanguageFlag,
} from "../shared/reading.ts";
import { reportStop, stoppedEarly, stopSignal } from "../shared/stop-signal.ts";
import { partialMayReplace, STUDY } from "../shared/study-kinds.ts";
import { writePartial } from "../shared/study-output.ts";
import { causalReport } from "../shared/study-report.ts";
import { beamsOption, withMemory, withTranslator } from "../shared/translating.ts";
import { modelJob, openUnfinished } from "../shared/unfinished.ts";
import { writeFigures } from "./figures.ts";

interface Flags extends LanguageFlag, PublishedFlag {
  reference?: string;
  ablation?: Ablation;
  corrected?: string;
  error?: ErrorType[];
  heads: number[];
  draws: number;
  limit?: number;
  seed?: number;
  beams?: number;
  checkpoint?: string;
  out?: string;
  figures?: string;
  force?: boolean;
}

async function readWholeStudy(path: string): Promise<Study> {
  const study = parseStudy(await readJson(path), path);
  const { shard, mask } = study.settings;
  if (shard) throw new UserError(`${path} is a shard. Join the shards with errata merge first.`);
  if (mask.length > 0) throw new UserError(`${path} has a mask, and the test sets its own. Give a study without one.`);
  return study;
}

async function causal(path: string, file: string, flags: Flags): Promise<void> {
  const { out = path, checkpoint, limit, draws, ablation, beams, force, asPublished } = flags;
  const study = await readWholeStudy(path);
  const checkOut = (): Promise<void> =>
    checkOutput(out, STUDY, { inputs: [file, flags.reference, flags.corrected], force });
  await checkOut();
  if (study.partial && out !== path && !(await partialMayReplace(out, study))) {
    throw new UserError(`${path} is a partial study, so it cannot replace ${out}. Finish it, or give another --out.`);
  }
  const { id, revision, precision, source, target } = study.model;
  const setup = await openFromFlags({ model: id, precision, source, target, checkpoint, probes: false });
  if (setup.model.manifest.revision !== revision) {
    throw new UserError(`${path} is of another revision of ${id} than the one here. Run errata study again.`);
  }
  const reading = flagsOfStudy(study.settings, flags);
  const sources = await corpusFromFlags(file, reading, setup.tagger.language);
  if (sources.sha256 !== study.corpus.sha256) {
    throw new UserError(
      `${path} is a study of ${study.corpus.name}, and ${file} has other contents. Give that corpus.`,
    );
  }
  const corpus = await referencesFromFlags(sources, flags.reference, reading, target);
  const translating = await withTranslator(setup, { ...flags, trace: true });
  const { seed = study.settings.seed } = flags;
  const request = { errors: flags.error, sizes: flags.heads, seed, limit, draws, ablation, beams, asPublished };
  const work = await openUnfinished(out, {
    causal: request,
    model: modelJob(translating),
    corpus: await checksumOfItems(corpus.entries()),
  });

  const signal = stopSignal();
  const report = skipReporter();
  try {
    study.causal = await runCausalTest(withMemory(translating, work), corpus, request, {
      ...{ signal, work, onProgress: showProgress },
      onSkipped: ({ line, reason }) => report(corpus.name, line, reason),
    });
  } catch (error) {
    if (error !== signal.reason) throw error;
    return stoppedEarly(signal);
  }
  endProgress();
  const { partial, testedOn } = study.causal;
  const [written] = partial ? await writePartial(study, [out], work) : [out];
  if (!partial) {
    // Another file may have come there in the meantime.
    await checkOut();
    await writeStudy(out, study);
    await work.discard();
  }
  console.log(causalReport(study.causal));
  console.error(`\nWrote ${written}`);
  if (partial) reportStop(signal, `after testing ${counted(testedOn, "sentence")}`);
  else if (flags.figures) await writeFigures(study, flags.figures, flags);
}

export function causalCommand(): Command {
  const sizes = (text: string): number[] => text.split(",").map((size) => wholeNumber(1)(size.trim()));
  const command = new Command("causal")
    .description("mask the heads of highest excess gain, and see what damage errors then do to the translation")
    .argument("<study>", "a study file, which names the model and gains the result")
    .argument("<file>", "that study's corpus")
    .option("--reference <file>", "its translations, as a file or a public corpus by name: adds chrF to the damage")
    .option("--corrected <file>", "the corrections that the study took, if its corpus is learners' text")
    .option("--heads <numbers>", "how many heads to mask, with commas", sizes, DEFAULT_SIZES)
    .option("--draws <n>", "random masks of each size for each sentence", wholeNumber(1, 100), DEFAULT_DRAWS)
    .addOption(errorTypesOption(REPLACING_TYPES, PAPER_TYPES.join()))
    .option("--limit <n>", "take only the first n sentences, for the two halves together", wholeNumber(2))
    .option("--seed <number>", "of the errors and the draws (default: the study's)", wholeNumber(0))
    .addOption(ablationOption())
    .addOption(beamsOption())
    .addOption(checkpointOption())
    .option("--out <file>", "write the study here, not over itself")
    .option("--figures <folder>", "also draw the study's figures there, as SVG")
    .option("--as-published", "rank the heads by the paper's distance (default: the standardised one)")
    .addOption(forceOption());
  return withLanguageFlag(command).action(causal);
}
