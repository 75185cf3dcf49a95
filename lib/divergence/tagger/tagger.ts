import type { Runtime } from "../../model/engine/runtime.ts";
import type { ReadFile } from "../../model/pack/manifest.ts";
import { textsOf } from "../../text/words.ts";
import type { Judge, Side } from "../judge.ts";
import { DIVERGENT_ABOVE, type ScoredPair, type ScoredSide } from "../scored-pair.ts";
import { loadHeads, type Logits, sigmoid } from "./heads.ts";
import type { TaggerManifest } from "./manifest.ts";
import { loadPairEncoder } from "./pair-encoder.ts";
import { readPairs } from "./reading.ts";

export interface DivergenceTagger {
  manifest: TaggerManifest;
  /** As the heads give them. */
  logits: Judge<Logits>;
  tag: Judge<ScoredPair>;
}

export async function loadTagger(
  manifest: TaggerManifest,
  read: ReadFile,
  runtime: Runtime,
): Promise<DivergenceTagger> {
  const { tagger } = manifest;
  const encoder = await loadPairEncoder(manifest, read, runtime);
  const heads = loadHeads(tagger.form, tagger.heads, await read(tagger.heads));

  function scoredSide({ text, words }: Side, logits: number[]): ScoredSide {
    const scores = logits.map((logit) => sigmoid(logit - tagger.thresholds.word));
    return {
      text,
      words: textsOf(words),
      tags: scores.map((score) => (score > DIVERGENT_ABOVE ? "DIV" : "EQ")),
      scores,
    };
  }

  return {
    manifest,
    logits: (pairs) => readPairs(encoder, tagger, pairs, heads),
    tag: (pairs) =>
      readPairs(encoder, tagger, pairs, (readings, sides) => {
        const { pair, words } = heads(readings);
        const score = sigmoid((tagger.calibration?.scale ?? 1) * (pair - tagger.thresholds.pair));
        const [source, target] = sides.map((side, index) => scoredSide(side, words[index]));
        return { divergent: score > DIVERGENT_ABOVE, score, source, target };
      }),
  };
}
