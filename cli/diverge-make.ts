import { Command } from "commander";
import { publicCorpus } from "../lib/corpus/public.ts";
import { UserError } from "../lib/errors.ts";
import { counted, languageName } from "../lib/format.ts";
import { readJson } from "../lib/node/files.ts";
import { corruptionResources } from "../lib/node/corrupter.ts";
import { openPairFiles } from "../lib/node/open-pairs.ts";
import { syntheticPair } from "../lib/noise/divergence/corrupt-corpus.ts";
import { CORRUPTION_TYPES, type CorruptionType } from "../lib/noise/divergence/corrupt.ts";
import { readAligner } from "../lib/text/word-aligner.ts";
import { corruptionTypesOption, parseShare, wholeNumber } from "./options.ts";
import { print } from "./print.ts";
import { endProgress, showProgress } from "./progress.ts";

interface Flags {
  type?: CorruptionType[];
  share: number;
  seed: number;
  aligner?: string;
}

export function divergeMakeCommand(): Command {
  return new Command("make")
    .description("corrupt a share of a parallel corpus, and print every pair with its EQ/DIV tags as JSON lines")
    .argument("<source>", "a table of pairs, or the English side: text, CoNLL-U, - or a public corpus")
    .argument("[target]", "the other side, line for line")
    .addOption(corruptionTypesOption())
    .option("--share <share>", "of the pairs to corrupt, as in 0.5 or 50%", parseShare, 1)
    .option("--seed <n>", "of the draws", wholeNumber(0), 1)
    .option("--aligner <file>", "from `errata diverge learn aligner` (default: ours, for French)")
    .action(make);
}

/** Only a public corpus says what language it is in. */
function checkAligner(second = "", { aligner }: Flags): void {
  const target = publicCorpus(second)?.language ?? "fr";
  if (target !== "fr" && !aligner) {
    throw new UserError(
      `${second} is in ${languageName(target)}, and our aligner is for French. ` +
        "Train one with `errata diverge learn aligner`, and pass it as --aligner.",
    );
  }
}

async function make(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const { type: types = [...CORRUPTION_TYPES], share, seed } = flags;
  const align = flags.aligner && readAligner(await readJson(flags.aligner));
  const corpus = await openPairFiles(first, second, showProgress);
  checkAligner(second, flags);
  const resources = await corruptionResources(corpus, types);
  if (align) resources.align = align;

  const [made, unchanged] = [new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1);
  let done = 0;
  for await (const pair of corpus.pairs()) {
    const result = syntheticPair(pair, { types, share, seed }, resources);
    if (result.type) count(made, result.type);
    if (result.unchanged) count(unchanged, result.unchanged);
    if (result.fault) {
      endProgress();
      console.error(`Left as it is, line ${pair.line}: ${result.fault}.`);
    }
    if (!(await print(`${JSON.stringify(result)}\n`))) return endProgress();
    // On a terminal, the lines themselves would break into the bar.
    if (!process.stdout.isTTY) showProgress({ stage: "Corrupting", done: ++done, total: corpus.count, unit: "items" });
  }

  const total = types.reduce((sum, type) => sum + (made.get(type) ?? 0), 0);
  const byType = types.map((type) => `${type} ${(made.get(type) ?? 0).toLocaleString("en")}`).join(", ");
  const reached = `${((100 * total) / corpus.count).toFixed(1)}%`;
  console.error(`Corrupted ${total.toLocaleString("en")} of ${counted(corpus.count, "pair")} (${reached}): ${byType}.`);
  for (const [reason, pairs] of unchanged) console.error(`${counted(pairs, "drawn pair")} left unchanged: ${reason}.`);
}
