import { type Command, Option } from "commander";
import type { RowForm } from "../../../lib/corpus/pairs.ts";
import type { Reading } from "../../../lib/corpus/reading.ts";
import { type PairRows, type Part, partOfPairs } from "../../../lib/corpus/sample-pairs.ts";
import { type FlawFinder, flawFinder } from "../../../lib/divergence/filter/flaws.ts";
import { CHUNK_PAIRS } from "../../../lib/divergence/judge.ts";
import { DEFAULT_ENCODER } from "../../../lib/divergence/tagger/default-encoder.ts";
import { checkTaggerFolder, SHIPPED_TAGGER } from "../../../lib/divergence/tagger/node/packs.ts";
import { nodeRuntime } from "../../../lib/model/node/runtime.ts";
import { checksumOfItems } from "../../../lib/node/unfinished-work.ts";
import { precisionOption, shardOption, wholeNumber } from "../../shared/options.ts";
import { endProgress } from "../../shared/progress.ts";
import { type PairFlags, pairsFromFlags, withPairFlags } from "../../shared/reading.ts";
import { runStream, type Stream, type StreamFile } from "../../shared/stream.ts";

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

export interface JudgingFlags extends PairFlags, Part {
  tagger?: string;
}

export function withPairArguments(command: Command): Command {
  return withPairFlags(command)
    .argument("<pairs>", "a table of English and French, the English file of two, a public corpus, or -")
    .argument("[target]", "the French file, which matches the English one line for line")
    .option("--limit <n>", "take only the first n pairs", wholeNumber(1))
    .addOption(shardOption("whose outputs join end to end"));
}

/** The part of a corpus that a command judges. */
export interface Judged extends PairRows {
  form: RowForm;
  /** Whether it starts the corpus, and so has any heading above it. */
  isFirst: boolean;
  isPart: boolean;
  reading: Reading;
  flawOf: FlawFinder;
}

/** Our tagger has learned English and French. One that a user trained may know another target. */
export async function pairsToJudge(first: string, second: string | undefined, flags: JudgingFlags): Promise<Judged> {
  const target = flags.tagger ? undefined : "fr";
  const corpus = await pairsFromFlags(first, second, flags, { target, unchecked: true });
  return {
    ...partOfPairs(corpus, flags, CHUNK_PAIRS),
    form: corpus.form,
    isFirst: (flags.shard?.index ?? 1) === 1,
    isPart: flags.limit !== undefined || Boolean(flags.shard),
    reading: corpus.reading,
    flawOf: await flawFinder(flags.anyLanguage ? [] : ["en", target]),
  };
}

/** What came of one pair. */
export interface Outcome<Count extends string> {
  line: number;
  fault?: string;
  /** The counts of the summary that it adds to. */
  counts: Count[];
  /** Its part of each output. */
  texts: string[];
}

export interface Judging<Count extends string> {
  /** In chunks, from the first pair that an earlier run did not do. */
  outcomes(skipped: number): AsyncIterable<Outcome<Count>[]>;
  counts: readonly Count[];
  /** What stands at the top of each output. */
  headings?: string[];
  others?: StreamFile[];
  /** All that decides the output, besides the corpus. */
  job(): Promise<object>;
}

/** Writes each pair's parts in order, and reports faults. Null if standard output did not take it all. */
export function writeJudged<Count extends string>(
  corpus: Judged,
  out: StreamFile | undefined,
  { outcomes, counts: names, headings = [], others = [], job }: Judging<Count>,
): Promise<Record<Count, number> | null> {
  const stream: Stream<Count> = {
    stage: "Scoring pairs",
    input: corpus,
    counts: Object.fromEntries(names.map((name) => [name, 0])) as Record<Count, number>,
    others,
    async *pieces({ skipped, counts }) {
      let above = skipped === 0 && corpus.isFirst ? headings : [];
      for await (const chunk of outcomes(skipped)) {
        for (const { line, fault, counts: own } of chunk) {
          for (const name of own) counts[name]++;
          if (fault === undefined) continue;
          endProgress();
          console.error(`${corpus.name}, line ${line}: ${fault}.`);
        }
        const [text, ...rest] = chunk[0].texts.map(
          (_, output) => (above[output] ?? "") + chunk.map(({ texts }) => texts[output]).join(""),
        );
        above = [];
        yield { text, others: rest, items: chunk.length, line: chunk.at(-1)!.line };
      }
    },
  };
  return runStream(stream, out, async () => ({
    ...(await job()),
    outputs: others.length + 1,
    backend: (await nodeRuntime()).backend,
    corpus: await checksumOfItems(corpus.pairs()),
  }));
}
