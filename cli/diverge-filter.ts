import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_ENCODER, DEFAULT_SIMILARITY } from "../lib/divergence/default-encoder.ts";
import { isFault, type Judge } from "../lib/divergence/judge.ts";
import { DIVERGENT_ABOVE } from "../lib/divergence/scored-pair.ts";
import { UserError } from "../lib/errors.ts";
import { counted } from "../lib/format.ts";
import { ensureEncoderPack } from "../lib/node/divergence-packs.ts";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { type DivergenceOptions, openDivergenceTagger, openSimilarity } from "../lib/node/open-divergence.ts";
import type { OutputKind } from "../lib/node/outputs.ts";
import { pairsToTag, withEncoderFlag, withPairArguments, withTaggerFlags, writeJudged } from "./diverge-judging.ts";
import { showProgress } from "./progress.ts";
import { streamFile, type StreamFlags, withStreamFlags } from "./stream.ts";
import type { PairFlags } from "./study-corpus.ts";

const KEPT_PAIRS: OutputKind = { name: "an earlier output of filter" };

interface Flags extends DivergenceOptions, PairFlags, StreamFlags {
  by: keyof typeof FILTERS;
  threshold?: number;
}

interface Filter {
  judge: Judge<{ score: number }>;
  keeps(score: number): boolean;
  /** As in "Kept 3 pairs whose …". */
  rule: string;
  /** Of the pack that judges. */
  manifest(): Promise<object>;
}

async function byTagger({ threshold = DIVERGENT_ABOVE, ...options }: Flags): Promise<Filter> {
  if (options.encoder) throw new UserError("--encoder is for --by similarity. A tagger names its own encoder.");
  const { tag, manifest } = await openDivergenceTagger(options);
  const rule = `score is at most ${threshold}, by the tagger over ${manifest.checkpoint}`;
  return { judge: tag, keeps: (score) => score <= threshold, rule, manifest: async () => manifest };
}

async function bySimilarity(flags: Flags): Promise<Filter> {
  const { encoder = DEFAULT_ENCODER.repository, tagger } = flags;
  const { threshold = encoder === DEFAULT_ENCODER.repository ? DEFAULT_SIMILARITY : undefined } = flags;
  if (tagger) throw new UserError("--tagger is for --by tagger. Name a sentence encoder with --encoder.");
  if (threshold === undefined) {
    throw new UserError("Each encoder has its own scale, so give --threshold. errata diverge evaluate finds one.");
  }
  const rule = `cosine is at least ${threshold}, by ${encoder}`;
  const manifest = (): Promise<object> => ensureEncoderPack(new ModelFolder(), encoder, flags);
  return { judge: await openSimilarity(flags), keeps: (score) => score >= threshold, rule, manifest };
}

const FILTERS = { tagger: byTagger, similarity: bySimilarity };

async function filter(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const out = await streamFile(flags, KEPT_PAIRS, [first, second]);
  // A sentence encoder reads both sides alike, in any language that it knows.
  const corpus = await pairsToTag(first, second, {
    ...flags,
    anyLanguage: flags.anyLanguage || flags.by === "similarity",
  });
  const { judge, keeps, rule, manifest } = await FILTERS[flags.by]({ ...flags, onProgress: showProgress });
  const counts = await writeJudged(corpus, out, {
    judge,
    counts: ({ score }) => keeps(score),
    write({ source, target }, outcome) {
      if (isFault(outcome) || !keeps(outcome.score)) return "";
      return `${[source, target].map((text) => text.replace(/[\t\r\n]/g, " ")).join("\t")}\n`;
    },
    job: async () => ({ filter: rule, manifest: await manifest() }),
  });
  if (!counts) return;
  const { counted: kept, faults } = counts;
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
  return withEncoderFlag(withTaggerFlags(withStreamFlags(withPairArguments(command)))).action(filter);
}
