import type { LearnedScorer } from "../metrics/learned-scorer.ts";
import type { BatchEncoder } from "../model/engine/by-length.ts";
import type { ModelAtTask } from "../model/model.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { ModelSummary } from "./analysis.ts";
import type { StatisticsOwner } from "./measures/word-statistics.ts";

/** A model at one task, with what we learned for it, and whatever else a study is to use. */
export interface Setup extends TranslatingSetup, StatisticsOwner {
  /** Empty if none were trained. */
  probes: ProbeSet;
  /** Encodes a study's batches in place of the model's own encoder. */
  lanes?: BatchEncoder;
  /** Adds COMET to the scores of a study with references. */
  comet?: LearnedScorer;
}

export function summarizeModel({ model, task }: ModelAtTask): ModelSummary {
  const { id, revision, precision, kind, network } = model.manifest;
  const { layers, heads, finalNorm } = network;
  return { id, revision, precision, kind, ...task, layers, heads, finalNorm };
}
