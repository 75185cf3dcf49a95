import { tabulate } from "../../base/arrays.ts";
import { stateName } from "../../base/format.ts";
import type { Step } from "../../figures/figure.ts";
import { formatMask, type Masking } from "../../model/mask.ts";
import { taskPhrase } from "../../model/task.ts";
import type { ModelSummary } from "../analysis.ts";

/** A corpus's name within a sentence, where "in everyday" would not be English. */
export function corpusPhrase(name: string): string {
  return name === "everyday" ? "everyday text" : name;
}

export function stateSteps(layers: number): Step[] {
  return tabulate(layers + 1, (state) => ({
    label: stateName(state),
    name: state ? `Layer ${state}` : "Embedding",
    state,
  }));
}

export function layerSteps(layers: number): Step[] {
  return stateSteps(layers).slice(1);
}

/** The smallest round number that no value's size passes. */
export function roundMax(values: readonly (number | null | undefined)[]): number {
  const largest = values.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), 1e-4);
  const power = 10 ** Math.floor(Math.log10(largest));
  const factor = [1, 1.5, 2, 3, 4, 5, 6, 8, 10].find((candidate) => candidate * power >= largest) ?? 10;
  return Number((factor * power).toPrecision(2));
}

export function describeModel({ id, revision, precision, source, target }: ModelSummary): string {
  return `${id} (revision ${revision.slice(0, 8)}, ${precision}), ${taskPhrase({ source, target })}`;
}

export function describeMask({ mask = [], ablation, maskBoth }: Masking & { maskBoth: boolean }): string {
  if (mask.length === 0) return "none";
  const where = maskBoth ? "both sentences" : "the noisy sentence";
  return `${formatMask(mask).replaceAll(",", ", ")} in ${where}${ablation === "mean" ? ", set to the mean" : ""}`;
}

export function distanceName({ published }: { published: boolean }): string {
  return published ? "as published" : "standardised";
}
