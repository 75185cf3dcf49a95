import { Command } from "commander";
import type { ParallelPair } from "../lib/corpus/pairs.ts";
import { type Fault, isFault } from "../lib/divergence/judge.ts";
import { type ScoredPair, untagged } from "../lib/divergence/scored-pair.ts";
import { counted } from "../lib/format.ts";
import { type DivergenceOptions, openDivergenceTagger } from "../lib/node/open-divergence.ts";
import { openPairFiles } from "../lib/node/open-pairs.ts";
import { printJudged, withPairArguments, withTaggerFlags } from "./diverge-judging.ts";
import { showProgress } from "./progress.ts";

/** Nothing shows a pair with a fault to be equivalent, so it counts as divergent. */
function jsonLine({ line, source, target }: ParallelPair, outcome: ScoredPair | Fault): string {
  const record = isFault(outcome)
    ? { line, divergent: true, score: null, ...outcome, source: untagged(source), target: untagged(target) }
    : { line, ...outcome };
  return `${JSON.stringify(record, (_, value: unknown) => (typeof value === "number" ? Number(value.toFixed(4)) : value))}\n`;
}

async function tag(first: string, second: string | undefined, flags: DivergenceOptions): Promise<void> {
  const corpus = await openPairFiles(first, second, showProgress);
  const tagger = await openDivergenceTagger({ ...flags, onProgress: showProgress });
  let divergent = 0;
  const faults = await printJudged(corpus, tagger.tag, (pair, outcome) => {
    if (!isFault(outcome) && outcome.divergent) divergent++;
    return jsonLine(pair, outcome);
  });
  if (faults === null) return;
  const rest = faults > 0 ? ` ${counted(faults, "more pair")} could not be tagged.` : "";
  console.error(`Divergent: ${divergent.toLocaleString("en")} of ${counted(corpus.count - faults, "pair")}.${rest}`);
}

export function tagCommand(): Command {
  const command = new Command("tag").description(
    "tag each pair and each word as equivalent or divergent, as JSON lines",
  );
  return withTaggerFlags(withPairArguments(command)).action(tag);
}
