import { Command } from "commander";
import { requireUnused } from "../../lib/node/new-folder.ts";
import { checkSure } from "../../lib/noise/corpus-errors.ts";
import { typeTitle, isSearched, PAPER_TYPES, PROBE_TYPES, type ProbeType } from "../../lib/noise/error-types.ts";
import { writeNoise } from "../../lib/noise/node/noise-folder.ts";
import { openTagger } from "../../lib/sentence/node/open.ts";
import { DEFAULT_LANGUAGE } from "../../lib/text/languages.ts";
import {
  errorTypesOption,
  sureOption,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withModelFlags,
} from "../shared/options.ts";
import { endProgress, showProgress, skipReporter } from "../shared/progress.ts";
import { type PairFlags, setsFromFlags, withPairFlags } from "../shared/reading.ts";
import { table } from "../shared/table.ts";
import { beamsOption, type TranslatorFlags, withTranslator } from "../shared/translating.ts";

interface Flags extends ModelFlags, PairFlags, TranslatorFlags {
  out: string;
  dev?: string[];
  test?: string[];
  error?: ProbeType[];
  sure?: boolean;
  split: boolean;
  limit?: number;
  seed: number;
}

async function noise(train: string[], flags: Flags): Promise<void> {
  const { out, dev, test, limit, seed, sure, beams, error: types = PAPER_TYPES } = flags;
  checkSure(sure, types);
  requireUnused(out);
  // Only MORPHEUS needs a model.
  const setup = flags.error?.some(isSearched) ? await openFromFlags({ ...flags, probes: false }) : undefined;
  const tagger = setup?.tagger ?? (await openTagger(flags.source ?? DEFAULT_LANGUAGE));
  const languages = { source: tagger.language, target: setup?.task.target ?? flags.target };
  const sets = await setsFromFlags({ train, dev, test }, flags, languages);
  const counts = await writeNoise(out, {
    ...{ sets, types, seed, sure, tagger, limit, beams, whole: !flags.split },
    attacked: setup && (await withTranslator(setup, flags)),
    onProgress: showProgress,
    onSkipped: skipReporter(),
  });
  endProgress();
  const rows = Object.entries(counts).map(([part, { pairs, changed }]) =>
    [part, pairs, ...types.map((type) => changed[type])].map(String),
  );
  console.log(table([["part", "pairs", ...types.map((type) => `${typeTitle(type)} errors`)], ...rows]));
  console.log(`\nWrote ${out}`);
}

export function noiseCommand(): Command {
  const command = new Command("noise")
    .description("write a noisy copy of a parallel corpus, split between fine-tuning and probing")
    .argument("<corpus...>", "source and target files or public corpora, a TSV, or Europarl-ST's folder en/de")
    .requiredOption("--out <folder>", "a new folder")
    .option("--dev <corpus...>", "a development set, in the same forms")
    .option("--test <corpus...>", "a test set")
    .addOption(errorTypesOption(PROBE_TYPES, PAPER_TYPES.join()))
    .addOption(sureOption())
    .option("--no-split", "keep the training set whole")
    .option("--limit <n>", "take only the first n sentences of each set", wholeNumber(1))
    .option("--seed <number>", "of the errors and the split", wholeNumber(0), 1)
    .addOption(beamsOption());
  return withModelFlags(withPairFlags(command)).action(noise);
}
