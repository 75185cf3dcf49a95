// What decides for `errata diverge filter`: the tagger, its stored scores, or a sentence encoder.

import { UserError } from "../../../lib/base/errors.ts";
import { windowsOf } from "../../../lib/base/windows.ts";
import { checksum, findSource } from "../../../lib/corpus/node/corpora.ts";
import type { PairRow } from "../../../lib/corpus/pairs.ts";
import { recordsOfPairs } from "../../../lib/corpus/records.ts";
import { withFlaws } from "../../../lib/divergence/filter/flaws.ts";
import { readTagLine, type TagLine } from "../../../lib/divergence/filter/tag-line.ts";
import {
  type CheckedPair,
  type Reason,
  reasonAt,
  safeThreshold,
  verdictOf,
} from "../../../lib/divergence/filter/verdict.ts";
import { CHUNK_PAIRS, type Fault, isFault, judgeCorpus, sidesOf } from "../../../lib/divergence/judge.ts";
import { DIVERGENT_ABOVE } from "../../../lib/divergence/scored-pair.ts";
import { DEFAULT_ENCODER, DEFAULT_SIMILARITY } from "../../../lib/divergence/tagger/default-encoder.ts";
import {
  type DivergenceOptions,
  openDivergenceTagger,
  openSimilarity,
} from "../../../lib/divergence/tagger/node/open.ts";
import { ensureEncoderPack } from "../../../lib/divergence/tagger/node/packs.ts";
import { ModelFolder } from "../../../lib/model/node/model-folder.ts";
import { after } from "../../../lib/node/line-file.ts";
import type { Judged } from "./judging.ts";

export interface FilterFlags extends DivergenceOptions {
  by: "tagger" | "similarity";
  threshold?: number;
  strict?: boolean;
  scores?: string;
}

export interface Decision {
  pair: PairRow;
  score: number | null;
  /** Null if the pair is kept. */
  reason: Reason | null;
  fault?: string;
}

export interface Filter {
  decisions(skipped: number): AsyncIterable<Decision[]>;
  /** As in "Kept 3 pairs: those whose …". */
  rule: string;
  /** What else decides. */
  source(): Promise<unknown>;
}

function decide(pair: PairRow, outcome: CheckedPair | Fault, threshold: number): Decision {
  const verdict = verdictOf(outcome);
  return { pair, score: verdict.score, reason: reasonAt(verdict, threshold), ...(isFault(outcome) && outcome) };
}

const chosenThreshold = ({ strict, threshold }: FilterFlags): number | undefined =>
  strict ? DIVERGENT_ABOVE : threshold;

async function byTagger(corpus: Judged, flags: FilterFlags): Promise<Filter> {
  const { tag, manifest } = await openDivergenceTagger(flags);
  const threshold = chosenThreshold(flags) ?? safeThreshold(manifest.tagger.calibration);
  return {
    async *decisions(skipped) {
      for await (const chunk of judgeCorpus(withFlaws(tag, corpus.flawOf), after(skipped, corpus.pairs()))) {
        yield chunk.map(({ pair, outcome }) => decide(pair, outcome, threshold));
      }
    },
    rule: `score is at most ${threshold}, by the tagger over ${manifest.checkpoint}`,
    source: async () => manifest,
  };
}

async function byStoredScores(corpus: Judged, flags: FilterFlags, path: string): Promise<Filter> {
  const file = await findSource(path);
  async function* stored(): AsyncGenerator<TagLine & { row: PairRow }> {
    for await (const { record, place, pair: row, checkText } of recordsOfPairs(file, corpus)) {
      const line = readTagLine(record, place);
      checkText(line.pair);
      yield { ...line, row };
    }
  }
  // A file of another corpus is refused before anything is written.
  let safe: number | undefined;
  for await (const line of stored()) safe ??= line.threshold;
  const threshold = chosenThreshold(flags) ?? safe;
  if (threshold === undefined && corpus.count > 0) {
    throw new UserError(`${file.name} is from a tagger with no safe threshold. Give --threshold or --strict.`);
  }
  async function* decisions(skipped: number): AsyncGenerator<Decision> {
    for await (const { row, outcome } of after(skipped, stored())) {
      // Flaws cost no model run, and depend on this command's flags.
      yield decide(row, isFault(outcome) ? outcome : { ...outcome, flaw: corpus.flawOf(sidesOf(row)) }, threshold!);
    }
  }
  return {
    decisions: (skipped) => windowsOf(decisions(skipped), CHUNK_PAIRS),
    rule: `score in ${file.name} is at most ${threshold ?? "the safe threshold"}`,
    source: () => checksum(file.bytes()),
  };
}

async function bySimilarity(corpus: Judged, flags: FilterFlags): Promise<Filter> {
  const { encoder = DEFAULT_ENCODER.repository } = flags;
  const { threshold = encoder === DEFAULT_ENCODER.repository ? DEFAULT_SIMILARITY : undefined } = flags;
  if (threshold === undefined) {
    throw new UserError("Each encoder has its own scale, so give --threshold. errata diverge evaluate finds one.");
  }
  const judge = withFlaws(await openSimilarity(flags), corpus.flawOf);
  return {
    async *decisions(skipped) {
      for await (const chunk of judgeCorpus(judge, after(skipped, corpus.pairs()))) {
        yield chunk.map(({ pair, outcome }): Decision => {
          if (isFault(outcome)) return decide(pair, outcome, threshold);
          const { score, flaw } = outcome;
          return { pair, score, reason: flaw ?? (score >= threshold ? null : "divergent") };
        });
      }
    },
    rule: `cosine is at least ${threshold}, by ${encoder}`,
    source: () => ensureEncoderPack(new ModelFolder(), encoder, flags),
  };
}

/** Refuses flags that would have no effect. It needs no corpus, so that it can be called first. */
export function checkFilterFlags({ by, encoder, tagger, strict, scores }: FilterFlags): void {
  if (by === "tagger" && encoder)
    throw new UserError("--encoder is for --by similarity. A tagger names its own encoder.");
  if (by === "tagger") return;
  if (tagger) throw new UserError("--tagger is for --by tagger. Name a sentence encoder with --encoder.");
  if (strict || scores) throw new UserError(`${strict ? "--strict" : "--scores"} is for --by tagger.`);
}

export function openFilter(corpus: Judged, flags: FilterFlags): Promise<Filter> {
  if (flags.scores !== undefined) return byStoredScores(corpus, flags, flags.scores);
  return flags.by === "tagger" ? byTagger(corpus, flags) : bySimilarity(corpus, flags);
}
