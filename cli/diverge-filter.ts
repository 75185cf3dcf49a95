import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_ENCODER, DEFAULT_SIMILARITY } from "../lib/divergence/default-encoder.ts";
import { isFault, type Judge } from "../lib/divergence/judge.ts";
import { DIVERGENT_ABOVE } from "../lib/divergence/scored-pair.ts";
import { UserError } from "../lib/errors.ts";
import { counted } from "../lib/format.ts";
import { type DivergenceOptions, openDivergenceTagger, openSimilarity } from "../lib/node/open-divergence.ts";
import { openPairFiles } from "../lib/node/open-pairs.ts";
import { printJudged, withEncoderFlag, withPairArguments, withTaggerFlags } from "./diverge-judging.ts";
import { showProgress } from "./progress.ts";

interface Flags extends DivergenceOptions {
  by: keyof typeof FILTERS;
  threshold?: number;
}

interface Filter {
  judge: Judge<{ score: number }>;
  keeps(score: number): boolean;
  /** As in "Kept 3 pairs whose …". */
  rule: string;
}

async function byTagger({ threshold = DIVERGENT_ABOVE, ...options }: Flags): Promise<Filter> {
  if (options.encoder) throw new UserError("--encoder is for --by similarity. A tagger names its own encoder.");
  const { tag, manifest } = await openDivergenceTagger(options);
  const rule = `score is at most ${threshold}, by the tagger over ${manifest.checkpoint}`;
  return { judge: tag, keeps: (score) => score <= threshold, rule };
}

async function bySimilarity(flags: Flags): Promise<Filter> {
  const { encoder = DEFAULT_ENCODER.repository, tagger } = flags;
  const { threshold = encoder === DEFAULT_ENCODER.repository ? DEFAULT_SIMILARITY : undefined } = flags;
  if (tagger) throw new UserError("--tagger is for --by tagger. Name a sentence encoder with --encoder.");
  if (threshold === undefined) {
    throw new UserError("Each encoder has its own scale, so give --threshold. errata diverge evaluate finds one.");
  }
  const rule = `cosine is at least ${threshold}, by ${encoder}`;
  return { judge: await openSimilarity(flags), keeps: (score) => score >= threshold, rule };
}

const FILTERS = { tagger: byTagger, similarity: bySimilarity };

async function filter(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const corpus = await openPairFiles(first, second, showProgress);
  const { judge, keeps, rule } = await FILTERS[flags.by]({ ...flags, onProgress: showProgress });
  let kept = 0;
  const faults = await printJudged(corpus, judge, ({ source, target }, outcome) => {
    if (isFault(outcome) || !keeps(outcome.score)) return "";
    kept++;
    return `${[source, target].map((text) => text.replace(/[\t\r\n]/g, " ")).join("\t")}\n`;
  });
  if (faults === null) return;
  const rest = faults > 0 ? ` ${counted(faults, "pair")} could not be scored.` : "";
  console.error(`Kept ${kept.toLocaleString("en")} of ${counted(corpus.count, "pair")}: those whose ${rule}.${rest}`);
}

function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1.");
}

export function filterCommand(): Command {
  const command = new Command("filter")
    .description("print the pairs that are equivalent, as a TSV")
    .addOption(new Option("--by <method>", "what decides").choices(Object.keys(FILTERS)).default("tagger"))
    .option(
      "--threshold <number>",
      `the highest score (default: ${DIVERGENT_ABOVE}) or lowest cosine (default: ${DEFAULT_SIMILARITY}) to keep`,
      fraction,
    );
  return withEncoderFlag(withTaggerFlags(withPairArguments(command))).action(filter);
}
