import { shortened } from "../../base/format.ts";
import type { Ink } from "../../figures/figure.ts";
import { BASE_VARIANT, splitVariantId } from "../../model/pack/variant.ts";
import { typeTitle, PROBE_TYPES, type ProbeType } from "../../noise/error-types.ts";

/** The same thing of two variants. A difference is always the first less the second. */
export type Pair<T> = readonly [chosen: T, compared: T];

export const PAIR_INKS: Pair<Ink> = ["chosen", "compared"];

export function mapPair<A, B>(pair: Pair<A>, convert: (item: A, side: number) => B): Pair<B> {
  return [convert(pair[0], 0), convert(pair[1], 1)];
}

/** The errors that a variant such as `noise-prep` was fine-tuned on. */
export function noiseOf(variant: string | undefined): ProbeType | undefined {
  return PROBE_TYPES.find((type) => variant === `noise-${type}`);
}

/** The paper's name for a variant, if it has one, and what it stands for. */
export function describeVariant(variant: string): { name: string; title: string; about: string } {
  const noise = noiseOf(variant);
  const named = (name: string, about: string, title = name): ReturnType<typeof describeVariant> => ({
    name,
    title,
    about,
  });
  if (variant === BASE_VARIANT) return named("Base", "The model as it came.");
  if (variant === "clean") return named("Clean-Finetuned", "Fine-tuned on text with no errors, as a control.");
  if (!noise) return named(shortened(variant, 28), "A variant that was added to this site.");
  const errors = typeTitle(noise);
  return named("Noise-Finetuned", `Fine-tuned on text with ${errors} errors.`, `Noise-Finetuned (${errors})`);
}

export function variantTitle(id: string): string {
  return describeVariant(splitVariantId(id).variant).title;
}

/** The shortest names that tell two variants apart. */
export function pairNames(ids: Pair<string>): Pair<string> {
  const names = mapPair(ids, (id) => describeVariant(splitVariantId(id).variant).name);
  return names[0] === names[1] ? mapPair(ids, variantTitle) : names;
}

/** As in "0.04 in Noise-Finetuned and 0.21 in Base". */
export function inEach(values: Pair<string>, ids: Pair<string>): string {
  return mapPair(pairNames(ids), (name, side) => `${values[side]} in ${name}`).join(" and ");
}

/** Each variant's lines of context: once where they agree, and both where they do not. */
export function joinContexts(contexts: readonly string[][]): string[] {
  return [...new Set(contexts[0].flatMap((_, line) => contexts.map((context) => context[line])))];
}
