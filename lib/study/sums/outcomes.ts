import { mapValues, tabulate } from "../../base/arrays.ts";
import {
  countOf,
  emptyMoments,
  intervalOf,
  meanOf,
  type Moments,
  observe,
  shareIntervalOf,
} from "../../maths/moments.ts";
import { SMALLEST_GAP } from "../../sentence/measures/controls.ts";
import type { ErrorOutcome, StudyResult } from "../study-file.ts";
import type { Damage } from "../tracing/damage.ts";
import type { Mean } from "../tracing/trace-file.ts";
import { observeCurve } from "./tallies.ts";

const PAIRED = ["distance", "controlDistance", "gap", "closed", "controlClosed", "beyond"] as const;
const PAIRED_DAMAGE = ["error", "control", "gap"] as const;

interface Tallies {
  /** By state. */
  flagged: Moments[];
  distance: Moments[];
  paired: Record<(typeof PAIRED)[number], Moments>;
  damage: Moments;
  pairedDamage: Record<(typeof PAIRED_DAMAGE)[number], Moments>;
}

/** One group's sums, which shards add number by number. */
export type OutcomeTallies = Record<"all" | "sure" | "possible", Tallies>;

/** Of one error word. Its curves are by state, and its distances standardised. */
export interface Observed {
  isSure: boolean;
  isReplaced: boolean;
  calibrated: number[] | null;
  distance: number[];
  control?: number[];
  damage?: Damage;
}

export function emptyOutcomeTallies(layers: number): OutcomeTallies {
  const named = <K extends string>(keys: readonly K[]): Record<K, Moments> =>
    Object.fromEntries(keys.map((key) => [key, emptyMoments()])) as Record<K, Moments>;
  const empty = (): Tallies => ({
    flagged: tabulate(layers + 1, emptyMoments),
    distance: tabulate(layers + 1, emptyMoments),
    paired: named(PAIRED),
    damage: emptyMoments(),
    pairedDamage: named(PAIRED_DAMAGE),
  });
  return { all: empty(), sure: empty(), possible: empty() };
}

function tallyControl({ paired }: Tallies, distance: number[], control: number[], isReplaced: boolean): void {
  const [first, last, controlLast] = [distance[0], distance.at(-1)!, control.at(-1)!];
  observe(paired.distance, last);
  observe(paired.controlDistance, controlLast);
  observe(paired.gap, controlLast - last);
  if (!isReplaced || control[0] < SMALLEST_GAP) return;
  // Weighed by the first distance, so that a word with almost no gap to close cannot swing the mean.
  const [closed, controlClosed] = [first - last, first * (1 - controlLast / control[0])];
  observe(paired.closed, closed, first);
  observe(paired.controlClosed, controlClosed, first);
  observe(paired.beyond, closed - controlClosed, first);
}

export function tallyOutcome(
  all: OutcomeTallies,
  { isSure, isReplaced, calibrated, distance, control, damage }: Observed,
): void {
  for (const tallies of [all.all, isSure ? all.sure : all.possible]) {
    observeCurve(tallies.distance, distance);
    observeCurve(tallies.flagged, calibrated?.map((score) => Number(score > 0.5)) ?? []);
    if (control) tallyControl(tallies, distance, control, isReplaced);
    if (!damage) continue;
    observe(tallies.damage, damage.error);
    if (damage.control === null) continue;
    observe(tallies.pairedDamage.error, damage.error);
    observe(tallies.pairedDamage.control, damage.control);
    observe(tallies.pairedDamage.gap, damage.control - damage.error);
  }
}

function outcomeOf({ flagged, distance, paired, damage, pairedDamage }: Tallies): ErrorOutcome | null {
  const read = (moments: Moments): Mean => ({ value: meanOf(moments), interval: intervalOf(moments) });
  const means = (states: Moments[]): number[] => states.map((moments) => meanOf(moments)!);
  const ifAny = <T>(moments: Moments, values: () => T): (T & { n: number }) | null =>
    countOf(moments) > 0 ? { n: countOf(moments), ...values() } : null;
  return ifAny(distance[0], () => ({
    flagged: ifAny(flagged[0], () => ({ share: means(flagged), interval: flagged.map(shareIntervalOf) })),
    distance: { meanWord: means(distance), interval: distance.map(intervalOf) },
    paired: ifAny(paired.gap, () => mapValues(paired, read)),
    damage: ifAny(damage, () => ({
      mean: read(damage),
      paired: ifAny(pairedDamage.gap, () => mapValues(pairedDamage, read)),
    })),
  }));
}

/** Undefined unless they cover all `n` words, which those of an earlier release's shard do not. */
export function outcomesOf(tallies: OutcomeTallies, n: number): StudyResult["outcomes"] {
  const { all, sure, possible } = mapValues(tallies, outcomeOf);
  return all?.n === n ? { all, sure, possible } : undefined;
}
