import { CORRUPTION_NAMES, type PaperCorruption } from "../synthetic/types.ts";

/** The systems of Briakou and Carpuat (2021). training/ knows them by the same names. */
export const SYSTEMS = ["laser", "equivalents", "div-agnostic", "div-tagged", "div-factorized"] as const;

export type System = (typeof SYSTEMS)[number];

/** It learns from every pair and ignores the tags, so the others are measured against it and a sweep trains it. */
export const PLAIN_SYSTEM: System = "div-agnostic";

/** One way of training, which is run with each seed. */
export interface Condition {
  system: System;
  /** In a sweep: the share of the pairs that were drawn to be corrupted, and unless it is 0, how. */
  share?: number;
  type?: PaperCorruption;
}

const percent = (share: number): number => Number((100 * share).toPrecision(10));

/** Names its folder. */
export function conditionId({ system, share, type }: Condition): string {
  return share === undefined ? system : type ? `${type}-${percent(share)}` : "clean";
}

export function conditionName({ system, share, type }: Condition): string {
  if (share === undefined) return system.toUpperCase();
  return type ? `${percent(share)}% ${CORRUPTION_NAMES[type]}` : "no corruption";
}

/** All types share the run on the clean corpus. */
export function sweepConditions(types: readonly PaperCorruption[], shares: readonly number[]): Condition[] {
  const above = [...new Set(shares)].filter((share) => share > 0).sort((a, b) => a - b);
  const corrupted = types.flatMap((type) => above.map((share) => ({ system: PLAIN_SYSTEM, type, share })));
  return [{ system: PLAIN_SYSTEM, share: 0 }, ...corrupted];
}
