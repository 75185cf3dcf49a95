import { Command } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { counted, languageName } from "../../../lib/base/format.ts";
import { publicCorpus } from "../../../lib/corpus/public.ts";
import { readAligner } from "../../../lib/divergence/synthetic/aligner/aligner.ts";
import { syntheticPair } from "../../../lib/divergence/synthetic/corrupt-corpus.ts";
import { corruptionResources } from "../../../lib/divergence/synthetic/node/corrupter.ts";
import { CORRUPTION_TYPES, type CorruptionType, PAPER_CORRUPTIONS } from "../../../lib/divergence/synthetic/types.ts";
import { readJson } from "../../../lib/node/files.ts";
import { corruptionTypesOption, parseShare, wholeNumber } from "../../shared/options.ts";
import { endProgress } from "../../shared/progress.ts";
import { type PairFlags, pairsFromFlags, withPairFlags } from "../../shared/reading.ts";
import { type Piece, printStream } from "../../shared/stream.ts";

interface Flags extends PairFlags {
  type?: CorruptionType[];
  share: number;
  seed: number;
  aligner?: string;
}

export function divergeMakeCommand(): Command {
  return withPairFlags(new Command("make"))
    .description("corrupt a share of a parallel corpus, and print every pair with its EQ/DIV tags as JSON lines")
    .argument("<source>", "a table of pairs, or the English side: text, CoNLL-U, - or a public corpus")
    .argument("[target]", "the other side, line for line")
    .addOption(corruptionTypesOption(CORRUPTION_TYPES))
    .option("--share <share>", "of the pairs to corrupt, as in 0.5 or 50%", parseShare, 1)
    .option("--seed <n>", "of the draws", wholeNumber(0), 1)
    .option("--aligner <file>", "from `errata diverge learn aligner` (default: ours, for French)")
    .action(make);
}

/** A public corpus says what language it is in, so it is refused before it is downloaded. */
function checkAligner(second = "", { aligner, anyLanguage }: Flags): void {
  const target = publicCorpus(second)?.language ?? "fr";
  if (target !== "fr" && !aligner && !anyLanguage) {
    throw new UserError(
      `${second} is in ${languageName(target)}, and our aligner is for French. ` +
        "Train one with `errata diverge learn aligner`, and pass it as --aligner.",
    );
  }
}

async function make(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const { type: types = [...PAPER_CORRUPTIONS], share, seed } = flags;
  const align = flags.aligner && readAligner(await readJson(flags.aligner));
  checkAligner(second, flags);
  const corpus = await pairsFromFlags(first, second, flags, { target: align ? undefined : "fr" });
  const resources = await corruptionResources(corpus, types);
  if (align) resources.align = align;

  const [made, unchanged] = [new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1);
  async function* pieces(): AsyncGenerator<Piece> {
    for await (const pair of corpus.pairs()) {
      const result = syntheticPair(pair, { types, share, seed }, resources);
      if (result.type) count(made, result.type);
      if (result.unchanged) count(unchanged, result.unchanged);
      if (result.fault) {
        endProgress();
        console.error(`Left as it is, line ${pair.line}: ${result.fault}.`);
      }
      yield { text: `${JSON.stringify(result)}\n`, items: 1, line: pair.line };
    }
  }
  if (!(await printStream({ stage: "Corrupting", input: corpus, counts: {}, pieces }))) return;

  const total = types.reduce((sum, type) => sum + (made.get(type) ?? 0), 0);
  const byType = types.map((type) => `${type} ${(made.get(type) ?? 0).toLocaleString("en")}`).join(", ");
  const reached = `${((100 * total) / corpus.count).toFixed(1)}%`;
  console.error(`Corrupted ${total.toLocaleString("en")} of ${counted(corpus.count, "pair")} (${reached}): ${byType}.`);
  for (const [reason, pairs] of unchanged) console.error(`${counted(pairs, "drawn pair")} left unchanged: ${reason}.`);
}
