import { basename, resolve } from "node:path";
import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import type { ParallelPaths } from "../../lib/corpus/node/parallel-corpus.ts";
import { publicCorpus } from "../../lib/corpus/public.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { requirePack } from "../../lib/model/node/require-pack.ts";
import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import { nameSchema } from "../../lib/model/pack/manifest.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { checkTranslates, chooseTask, type Task } from "../../lib/model/task.ts";
import { PAPER_PROBE_TYPES, type ProbeType } from "../../lib/noise/error-types.ts";
import { reproduce } from "../../lib/paper/node/protocol.ts";
import { DEFAULT_LANGUAGE } from "../../lib/text/languages.ts";
import { errorTypesOption, type ModelFlags, wholeNumber, withModelFlags } from "../shared/options.ts";
import { endProgress, showProgress, showStage, skipReporter } from "../shared/progress.ts";
import { type PairFlags, setsFromFlags, withPairFlags } from "../shared/reading.ts";
import { beamsOption, type CometFlags, withComet, withCometFlags } from "../shared/translating.ts";

interface Flags
  extends Required<Pick<ModelFlags, "model" | "precision">>, CometFlags, PairFlags, Partial<ParallelPaths> {
  out: string;
  name?: string;
  variant?: string;
  source?: string;
  target?: string;
  checkpoint?: string;
  error?: ProbeType[];
  limit?: number;
  epochs?: number;
  beams?: number;
  seed: number;
  python?: string;
}

/** WMT news and NTREX, where they have both languages. */
function publicSets({ source, target }: Task): ParallelPaths {
  const sides = (name: string): string[] =>
    [source, target].map((code) => (code === DEFAULT_LANGUAGE ? name : `${name}-${code}`));
  const paths = { train: sides("wmt-train"), dev: sides("wmt-dev"), test: sides("ntrex") };
  if (source !== target && Object.values(paths).flat().every(publicCorpus)) return paths;
  throw new UserError(`There is no public corpus from ${source} to ${target}. Give --train, --dev and --test.`);
}

async function run(trainingFlags: string[], flags: Flags): Promise<void> {
  const { out: folder, name = basename(resolve(folder)), model, precision, train, dev, test } = flags;
  if (!nameSchema.safeParse(`${name}-noise-morpheus`).success || name === DEFAULT_NAME) {
    throw new UserError(`"${name}" cannot name the variants. Give other letters, digits, dots and dashes with --name.`);
  }
  if (flags.variant || splitVariantId(model).model !== model) {
    throw new UserError("The protocol makes its own variants. Name only their base, with --model.");
  }
  const models = new ModelFolder();
  await requirePack(models, model, { ...flags, onProgress: showProgress });
  const base = await models.manifest(model, precision);
  checkTranslates(base);
  const task = chooseTask(base, flags);
  const paths = train ? { train, dev, test } : { ...publicSets(task), ...(dev && { dev }), ...(test && { test }) };

  const sets = await setsFromFlags(paths, flags, task);
  if (!sets.dev || !sets.test) throw new UserError("With --train, give --dev and --test too.");
  const threeSets = { train: sets.train, dev: sets.dev, test: sets.test };

  const report = await withComet(flags, (comet) =>
    reproduce({
      ...flags,
      ...{ folder, name, models, base, task, trainingFlags, comet, onStage: showStage },
      sets: threeSets,
      types: flags.error ?? PAPER_PROBE_TYPES,
      onProgress: showProgress,
      onSkipped: skipReporter(),
    }),
  );
  endProgress();
  console.log(
    `Wrote ${report}\nThe dashboard lists the variants, probes and studies whose names start with "${name}".`,
  );
}

export function reproduceCommand(): Command {
  const command = new Command("reproduce")
    .description("run the paper's whole protocol on one model, and write a report beside its numbers; needs training/")
    .argument("[training flags...]", "after --, flags for the fine-tuning, as in: -- --lora --steps 200")
    .requiredOption("--out <folder>", "a new folder, or that of a stopped run to go on with")
    .option("--name <name>", "what its variants and studies start with (default: the folder's name)")
    .option("--train <corpus...>", "source and target files, a TSV, or Europarl-ST's folder en/de (default: WMT news)")
    .option("--dev <corpus...>", "the development set, in the same forms (default: Europarl-ST's, or WMT 2013)")
    .option("--test <corpus...>", "the test set (default: Europarl-ST's, or NTREX)")
    .addOption(errorTypesOption(PAPER_PROBE_TYPES, "all"))
    .option("--limit <n>", "take only the first n sentences of each set", wholeNumber(20))
    .option("--epochs <n>", "of the probes, at most (default: 50)", wholeNumber(1))
    .option("--seed <number>", "of the errors, the split and the training", wholeNumber(0), 1)
    .addOption(beamsOption())
    .option("--python <path>", "the Python to train with (default: that of training/, or else python3)");
  return withModelFlags(withCometFlags(withPairFlags(command))).action(run);
}
