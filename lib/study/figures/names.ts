import { counted, shortened } from "../../base/format.ts";
import { fixed } from "../../figures/values.ts";
import type { Estimate } from "../../maths/bootstrap.ts";
import { maskedParts } from "../../model/mask.ts";
import { DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { type NamedTask, NO_TARGET, taskKey } from "../../model/task.ts";
import { typeTitle } from "../../noise/error-types.ts";
import { describeMask, describeModel, distanceName } from "../../sentence/figures/axes.ts";
import { groupTitle } from "../groups.ts";
import type { NoiseSource } from "../quality-file.ts";
import type { ShownStudy } from "../shown.ts";
import type { Study } from "../study-file.ts";

/** As in "en-de", or "en" for a model that does not translate. */
export function taskCode(task: NamedTask): string {
  return task.target === NO_TARGET ? task.source : taskKey(task);
}

/** What an error can damage. */
export function outputName({ kind }: Study["model"]): string {
  return kind === "translate" ? "the translation" : "the prediction";
}

export function studyName({ model, corpus, settings }: Study): string {
  const { mask, ablation, seed, shard, annotator, limit, probes } = settings;
  const parts = [shortened(corpus.name, 28), `${model.id} ${taskCode(model)}`];
  if (mask.length > 0) parts.push(`${maskedParts(mask, model).length} masked${ablation ? " by the mean" : ""}`);
  if (settings.sure) parts.push("sure errors");
  if (seed !== 1) parts.push(`seed ${seed}`);
  if (annotator !== null) parts.push(`annotator ${annotator}`);
  if (limit !== null) parts.push(`first ${limit}`);
  if (probes !== null && probes !== DEFAULT_NAME) parts.push(`probes ${probes}`);
  if (model.precision !== "int8") parts.push(model.precision);
  if (shard) parts.push(`shard ${shard.index}/${shard.count}`);
  return parts.join(", ");
}

export function studyContext(study: ShownStudy, group: string): string[] {
  const { model, corpus, settings, sentences, partial, results } = study;
  return [
    `Corpus: ${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}; ${groupTitle(group)}, N = ${results[group].n}`,
    `Model: ${describeModel(model)}`,
    `Mask: ${describeMask(settings)}`,
    `Distance: ${distanceName(study)}`,
  ];
}

/** As in "article and preposition errors". */
export function errorsNamed(titles: readonly string[], type: "conjunction" | "disjunction" = "conjunction"): string {
  const list = new Intl.ListFormat("en-GB", { type }).format(titles);
  return list === "typo" ? "typos" : `${list} errors`;
}

export function sourceName(source: NoiseSource): string {
  return source === "pairs" ? "the corpus’s own" : typeTitle(source);
}

export function describeSearch(beams = 1): string {
  return beams === 1 ? "decoded greedily" : `decoded with ${beams} beams`;
}

export function withInterval({ value, low, high }: Estimate, digits: number): string {
  return `${fixed(value, digits)} (${fixed(low, digits)} to ${fixed(high, digits)})`;
}
