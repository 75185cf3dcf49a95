import { type Command, Option } from "commander";
import type { ParallelCorpus, ParallelPair } from "../lib/corpus/pairs.ts";
import { DEFAULT_ENCODER } from "../lib/divergence/default-encoder.ts";
import { type Fault, isFault, type Judge, judgeCorpus } from "../lib/divergence/judge.ts";
import { checkTaggerFolder, SHIPPED_TAGGER } from "../lib/node/divergence-packs.ts";
import { precisionOption } from "./options.ts";
import { print } from "./print.ts";
import { endProgress, showProgress } from "./progress.ts";

export function withTaggerFlags(command: Command): Command {
  return command
    .option("--tagger <folder>", "a tagger that you trained (default: the one that comes with Errata)")
    .addOption(precisionOption());
}

/** For the commands that make a site. A wrong folder is refused at once, not when the page is opened. */
export function divergenceOption(description: string): Option {
  return new Option("--divergence [folder]", description).preset(SHIPPED_TAGGER).argParser(checkTaggerFolder);
}

export function withEncoderFlag(command: Command): Command {
  const description = `the sentence encoder, a BERT or an XLM-R (default: ${DEFAULT_ENCODER.repository})`;
  return command.option("--encoder <hub-id-or-folder>", description);
}

export function withPairArguments(command: Command): Command {
  return command
    .argument("<pairs>", "a table of English and French, the English file of two, a public corpus, or -")
    .argument("[target]", "the French file, which matches the English one line for line");
}

/** Prints what `write` makes of each pair, in order, and reports faults. Gives their count, or null if the reader left. */
export async function printJudged<Result extends object>(
  corpus: ParallelCorpus,
  judge: Judge<Result>,
  write: (pair: ParallelPair, outcome: Result | Fault) => string,
): Promise<number | null> {
  let [done, faults] = [0, 0];
  for await (const chunk of judgeCorpus(judge, corpus.pairs())) {
    for (const { pair, outcome } of chunk) {
      if (!isFault(outcome)) continue;
      faults++;
      endProgress();
      console.error(`${corpus.name}, line ${pair.line}: ${outcome.fault}.`);
    }
    if (!(await print(chunk.map(({ pair, outcome }) => write(pair, outcome)).join("")))) break;
    done += chunk.length;
    // On a terminal, the lines themselves show the progress.
    if (!process.stdout.isTTY) showProgress({ stage: "Scoring pairs", done, total: corpus.count, unit: "items" });
  }
  endProgress();
  return done === corpus.count ? faults : null;
}
