import { type Command, Option } from "commander";
import type { ParallelCorpus, ParallelPair } from "../lib/corpus/pairs.ts";
import { DEFAULT_ENCODER } from "../lib/divergence/default-encoder.ts";
import { type Fault, isFault, type Judge, judgeCorpus } from "../lib/divergence/judge.ts";
import { checkTaggerFolder, SHIPPED_TAGGER } from "../lib/node/divergence-packs.ts";
import { after } from "../lib/node/line-file.ts";
import { nodeRuntime } from "../lib/node/runtime.ts";
import { checksumOfItems } from "../lib/node/unfinished-work.ts";
import { precisionOption } from "./options.ts";
import { endProgress } from "./progress.ts";
import { runStream, type Stream, type StreamFile } from "./stream.ts";
import { type PairFlags, pairsFromFlags, withPairFlags } from "./study-corpus.ts";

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
  return withPairFlags(command)
    .argument("<pairs>", "a table of English and French, the English file of two, a public corpus, or -")
    .argument("[target]", "the French file, which matches the English one line for line");
}

/** Our tagger has learned English and French. One that a user trained may know another target. */
export function pairsToTag(
  first: string,
  second: string | undefined,
  flags: PairFlags & { tagger?: string },
): Promise<ParallelCorpus> {
  return pairsFromFlags(first, second, flags, { target: flags.tagger ? undefined : "fr" });
}

export interface Judging<Result> {
  judge: Judge<Result>;
  /** Whether the summary counts this result. */
  counts(result: Result): boolean;
  /** A pair's part of the output. */
  write(pair: ParallelPair, outcome: Result | Fault): string;
  /** All that decides the output, besides the corpus. */
  job(): Promise<object>;
}

/** Writes each pair's part in order, and reports faults. Null if standard output did not take it all. */
export function writeJudged<Result extends object>(
  corpus: ParallelCorpus,
  out: StreamFile | undefined,
  judging: Judging<Result>,
): Promise<{ counted: number; faults: number } | null> {
  const stream: Stream<"counted" | "faults"> = {
    stage: "Scoring pairs",
    input: corpus,
    counts: { counted: 0, faults: 0 },
    async *pieces({ skipped, counts }) {
      for await (const chunk of judgeCorpus(judging.judge, after(skipped, corpus.pairs()))) {
        for (const { pair, outcome } of chunk) {
          if (isFault(outcome)) {
            counts.faults++;
            endProgress();
            console.error(`${corpus.name}, line ${pair.line}: ${outcome.fault}.`);
          } else if (judging.counts(outcome)) counts.counted++;
        }
        const text = chunk.map(({ pair, outcome }) => judging.write(pair, outcome)).join("");
        yield { text, items: chunk.length, line: chunk.at(-1)!.pair.line };
      }
    },
  };
  return runStream(stream, out, async () => ({
    ...(await judging.job()),
    backend: (await nodeRuntime()).backend,
    corpus: await checksumOfItems(corpus.pairs()),
  }));
}
