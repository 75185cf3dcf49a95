import { counted, shortened } from "../format.ts";
import type { Estimate } from "../metrics/bootstrap.ts";
import { ERROR_NAMES, type ProbeType } from "../noise/error-types.ts";
import type { NoiseSource } from "../study/quality-file.ts";
import type { Study, StudyResult } from "../study/study-file.ts";
import { describeMask, describeModel } from "./axes.ts";
import { fixed } from "./values.ts";

/** A group's name may be a corpus's own text, such as "constructor". */
export function resultOf({ results }: Study, group: string): StudyResult | undefined {
  return Object.hasOwn(results, group) ? results[group] : undefined;
}

export function groupName(group: string): string {
  return Object.hasOwn(ERROR_NAMES, group) ? ERROR_NAMES[group as ProbeType] : group;
}

export function studyName({ model, corpus, settings }: Study): string {
  const { mask, seed, shard } = settings;
  const parts = [shortened(corpus.name, 28), `${model.id} ${model.source}-${model.target}`];
  if (mask.length > 0) parts.push(`${mask.length} masked`);
  if (seed !== 1) parts.push(`seed ${seed}`);
  if (shard) parts.push(`shard ${shard.index}/${shard.count}`);
  return parts.join(", ");
}

export function studyContext(study: Study, group: string): string[] {
  const { model, corpus, settings, sentences, partial, results } = study;
  return [
    `Corpus: ${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}; ${groupName(group)}, N = ${results[group].n}`,
    `Model: ${describeModel(model)}`,
    `Mask: ${describeMask(settings)}`,
  ];
}

export function sourceName(source: NoiseSource): string {
  return source === "pairs" ? "the corpus’s own" : ERROR_NAMES[source];
}

export function describeSearch(beams = 1): string {
  return beams === 1 ? "decoded greedily" : `decoded with ${beams} beams`;
}

export function withInterval({ value, low, high }: Estimate, digits: number): string {
  return `${fixed(value, digits)} (${fixed(low, digits)} to ${fixed(high, digits)})`;
}
