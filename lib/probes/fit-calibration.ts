import { groupBy } from "../base/group-by.ts";
import { dot } from "../base/matrix.ts";
import type { Random } from "../base/random.ts";
import { fewestUses, type Threshold, thresholdOf } from "../maths/threshold.ts";
import { trainBalanced } from "../maths/train-balanced.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import { entryFor, falseAlarmsOf } from "./calibration.ts";
import type { Use } from "./uses.ts";

/** A use of a candidate, read at one state. */
export type ReadUse = Use & { kind: string; state: Float32Array };

/** An article or preposition gets weights of its own if training has this many right uses of it, and as many wrong. */
const USES_FOR_OWN_WEIGHTS = 40;

/** A word with this share of a closed class's uses is not rare, however small the corpus. */
const COMMON_SHARE = 0.02;

/** The words that are judged by a threshold of their own, or else not at all. The others share their kind's. */
export function commonWords(heldOut: readonly Use[]): Set<string> {
  const isCommon = (uses: Use[]): boolean =>
    uses.length >= fewestUses(falseAlarmsOf(uses[0].type)) ||
    (!!probeRuleOf(uses[0].type).isClosedClass && uses.length >= COMMON_SHARE * heldOut.length);
  const byWord = [...groupBy(heldOut, ({ word }) => word)];
  return new Set(byWord.filter(([, uses]) => isCommon(uses)).map(([word]) => word));
}

/** Groups uses by the word or kind whose threshold they share. */
export function byThreshold<U extends Use>(uses: readonly U[], heldOut: readonly Use[]): Map<string, U[]> {
  const common = commonWords(heldOut);
  return groupBy(uses, ({ word, kind }) => (common.has(word) ? word : kind!));
}

/**
 * One state's weights, by word or kind. What makes "a" wrong makes "the" right, so one vector cannot serve both. The
 * states of `fit` are overwritten.
 */
export function fitWeights(
  fit: readonly ReadUse[],
  heldOut: readonly Use[],
  random: Random,
): Map<string, Float32Array> {
  if (fit.length === 0) return new Map();
  const byWord = probeRuleOf(fit[0].type).isClosedClass;
  const canTeach = (word: string): boolean =>
    [true, false].every(
      (isWrong) => fit.filter((use) => use.word === word && use.isWrong === isWrong).length >= USES_FOR_OWN_WEIGHTS,
    );
  // Weights of its own would make its kind's threshold meaningless for a word, so it needs its own of both.
  const own = new Set(byWord ? [...commonWords(heldOut)].filter(canTeach) : []);
  // With its case, or a capital would pass for a sign of error: "A" is more often wrong than "a".
  const samples = fit.map((use) => ({ ...use, stratum: byWord ? use.text : use.kind }));
  const groups = groupBy(samples, ({ word, kind }) => (own.has(word) ? word : kind));
  // A kind of word that is never wrong could only raise false alarms.
  for (const [key, uses] of groups) if (!uses.some(({ isWrong }) => isWrong)) groups.delete(key);
  const weights = trainBalanced([...groups.values()], fit[0].state.length, random);
  return new Map([...groups.keys()].map((key, group) => [key, weights[group]]));
}

/** Short sentences are the hardest text, so they need less of a margin for others. */
const SHORT_FALSE_ALARMS = 0.05;

/** Raises a threshold until it holds on each of these groups of values too. */
function raised(threshold: Threshold | null, groups: number[][]): Threshold | null {
  if (!threshold) return null;
  const [at, aboveMedian] = threshold;
  const highest = Math.max(at, ...groups.map((values) => thresholdOf(values, SHORT_FALSE_ALARMS)?.[0] ?? at));
  return [highest, aboveMedian + highest - at];
}

/** One state's thresholds, by word or kind, from held-out correct uses and those of `short` sentences. Null where none can be set. */
export function fitThresholds(
  weights: ReadonlyMap<string, Float32Array>,
  heldOut: readonly ReadUse[],
  short: readonly ReadUse[] = [],
): Map<string, Threshold | null> {
  const valueOf = ({ word, kind, state }: ReadUse): number => dot(entryFor(weights, word, kind)!, state);
  const [groups, shortGroups] = [heldOut, short].map((uses) =>
    byThreshold(
      uses.filter(({ word, kind }) => entryFor(weights, word, kind)),
      heldOut,
    ),
  );
  return new Map(
    [...groups].map(([key, uses]) => {
      const byPlace = groupBy(shortGroups.get(key) ?? [], ({ position }) => position === 0);
      const values = [...byPlace.values()].map((own) => own.map(valueOf));
      return [key, raised(thresholdOf(uses.map(valueOf), falseAlarmsOf(uses[0].type)), values)];
    }),
  );
}

export function isFlagged(
  weights: ReadonlyMap<string, Float32Array>,
  thresholds: ReadonlyMap<string, Threshold | null>,
  { word, kind, state }: ReadUse,
): boolean {
  const [values, threshold] = [entryFor(weights, word, kind), entryFor(thresholds, word, kind)];
  return !!values && !!threshold && dot(values, state) > threshold[0];
}
