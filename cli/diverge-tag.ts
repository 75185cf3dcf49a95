import { Command } from "commander";
import type { ParallelPair } from "../lib/corpus/pairs.ts";
import { type Fault, isFault } from "../lib/divergence/judge.ts";
import { type ScoredPair, untagged } from "../lib/divergence/scored-pair.ts";
import { counted } from "../lib/format.ts";
import { type DivergenceOptions, openDivergenceTagger } from "../lib/node/open-divergence.ts";
import { jsonLinesKind } from "../lib/node/outputs.ts";
import { pairsToTag, withPairArguments, withTaggerFlags, writeJudged } from "./diverge-judging.ts";
import { showProgress } from "./progress.ts";
import { streamFile, type StreamFlags, withStreamFlags } from "./stream.ts";
import type { PairFlags } from "./study-corpus.ts";

const TAGS = jsonLinesKind("an earlier file of tags", ["line", "divergent", "score", "source", "target"]);

/** Nothing shows a pair with a fault to be equivalent, so it counts as divergent. */
function jsonLine({ line, source, target }: ParallelPair, outcome: ScoredPair | Fault): string {
  const record = isFault(outcome)
    ? { line, divergent: true, score: null, ...outcome, source: untagged(source), target: untagged(target) }
    : { line, ...outcome };
  return `${JSON.stringify(record, (_, value: unknown) => (typeof value === "number" ? Number(value.toFixed(4)) : value))}\n`;
}

async function tag(
  first: string,
  second: string | undefined,
  flags: DivergenceOptions & PairFlags & StreamFlags,
): Promise<void> {
  const out = await streamFile(flags, TAGS, [first, second]);
  const corpus = await pairsToTag(first, second, flags);
  const tagger = await openDivergenceTagger({ ...flags, onProgress: showProgress });
  const counts = await writeJudged(corpus, out, {
    judge: tagger.tag,
    counts: ({ divergent }) => divergent,
    write: jsonLine,
    job: async () => ({ tag: tagger.manifest }),
  });
  if (!counts) return;
  const { counted: divergent, faults } = counts;
  const rest = faults > 0 ? ` ${counted(faults, "more pair")} could not be tagged.` : "";
  console.error(`Divergent: ${divergent.toLocaleString("en")} of ${counted(corpus.count - faults, "pair")}.${rest}`);
}

export function tagCommand(): Command {
  const command = new Command("tag").description(
    "tag each pair and each word as equivalent or divergent, as JSON lines",
  );
  return withTaggerFlags(withStreamFlags(withPairArguments(command))).action(tag);
}
