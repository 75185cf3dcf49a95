import { mapValues, sum, tabulate } from "../../base/arrays.ts";
import { quantile, QUANTILES } from "../../maths/histogram.ts";
import { countOf, intervalOf, meanOf, type Moments, shareIntervalOf } from "../../maths/moments.ts";
import { type Confusion, detection } from "../../maths/probe.ts";
import { isMasked } from "../../model/mask.ts";
import type { AttentionColumn } from "../../sentence/measures/attention.ts";
import { typeOfGroup } from "../groups.ts";
import { ATTENTION_COLUMNS, type RepairResult, type StudyHeader, type StudyResult } from "../study-file.ts";
import { tracedResult } from "../tracing/tallies.ts";
import { finishedBlocks } from "./sentence-blocks.ts";
import { outcomesOf } from "./outcomes.ts";
import type { FlagSums, GroupSums, RepairSums, StudySums } from "./sums.ts";

const LISTED_REPLACEMENTS = 30;

/** Not by locale, which differs between machines. */
export const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

export function meanCurve(states: Moments[]): NonNullable<StudyResult["control"]> {
  return {
    n: countOf(states[0]),
    meanWord: states.map((moments) => meanOf(moments)!),
    interval: states.map(intervalOf),
  };
}

function probeResults(confusions: Confusion[] | undefined): Pick<StudyResult, "probeF1" | "probe"> {
  if (!confusions) return { probeF1: null, probe: null };
  const states = confusions.map(detection);
  return {
    probeF1: states.map(({ f1 }) => f1),
    probe: {
      precision: states.map(({ precision }) => precision),
      recall: states.map(({ recall }) => recall),
      words: sum(confusions[0].flat()),
    },
  };
}

function calibratedResult(flags: FlagSums | undefined): StudyResult["calibrated"] {
  if (!flags || [flags.errors, flags.correct].some(([first]) => countOf(first) === 0)) return undefined;
  return {
    recall: meanCurve(flags.errors).meanWord,
    recallInterval: flags.errors.map(shareIntervalOf),
    falseAlarms: meanCurve(flags.correct).meanWord,
    falseAlarmsInterval: flags.correct.map(shareIntervalOf),
    correctWords: countOf(flags.correct[0]),
  };
}

function pairedResult({ paired: { gap, beyond, specificGain }, tallies }: RepairSums): RepairResult["paired"] {
  const { n, meanWord, interval } = meanCurve(gap);
  // Some shard was made before words were paired with their controls.
  if (n < countOf(tallies.control[0])) return undefined;
  if (n === 0) return null;
  return {
    n,
    gap: meanWord,
    gapInterval: interval,
    beyond: beyond.map(meanOf),
    beyondInterval: beyond.map(intervalOf),
    specificGain: specificGain.map((heads) => meanCurve(heads).meanWord),
    specificGainInterval: specificGain.map((heads) => heads.map(intervalOf)),
  };
}

export const sizeOf = ({ tallies }: RepairSums): number => countOf(tallies.distance[0]);

/** False if some shard was made before there was a standardised distance. */
export const isStandardised = (group: GroupSums): boolean => sizeOf(group.standardised) === sizeOf(group);

export function groupResult(group: GroupSums, sums: StudySums, header: StudyHeader): StudyResult {
  const { kind, origin } = group;
  const type = typeOfGroup(group);
  const flags = type === null ? undefined : sums.flags[type];
  return {
    kind,
    origin,
    n: sizeOf(group),
    ...probeResults(type === null ? undefined : sums.confusions[type]),
    // A corpus's own type can be split among groups of several kinds.
    calibrated: calibratedResult(
      flags && origin === "corpus" ? { ...flags, errors: group.outcomes.all.flagged } : flags,
    ),
    ...repairResult(group, header),
    standardised: isStandardised(group) ? repairResult(group.standardised, header) : undefined,
    outcomes: outcomesOf(group.outcomes, sizeOf(group)),
    traced: group.traced && tracedResult(group.traced),
  };
}

function repairResult(group: RepairSums, { model, settings }: StudyHeader): RepairResult {
  const { tallies } = group;
  const { gain, excessGain, influence } = tallies;
  const { n, ...means } = meanCurve(tallies.distance);
  const cka = group.cka.distances();

  const overHeads = <T>(read: (moments: Moments) => T): Record<"gain" | "excessGain" | "influence", T[][]> =>
    mapValues({ gain, excessGain, influence }, (layers) => layers.map((heads) => heads.map(read)));
  const overColumns = <T>(read: (index: number) => T): Partial<Record<AttentionColumn, T>> =>
    Object.fromEntries(
      ATTENTION_COLUMNS.flatMap((column, index) => (tallies.occurrences[index] > 0 ? [[column, read(index)]] : [])),
    );

  return {
    distance: {
      published: cka.map(({ published }) => published),
      // Two words always lie on a line, so their textbook distance is 0 whatever they are.
      textbook: cka.map(({ textbook }) => (n > 2 ? textbook : null)),
      ...means,
      quantiles: mapValues(QUANTILES, (share) => tallies.histograms.map((histogram) => quantile(histogram, share))),
    },
    control: countOf(tallies.control[0]) > 0 ? meanCurve(tallies.control) : null,
    paired: pairedResult(group),
    replacements: [...group.replacements]
      .map(([name, states]) => ({ name, ...meanCurve(states) }))
      .sort((a, b) => b.n - a.n || byName(a, b))
      .slice(0, LISTED_REPLACEMENTS),
    heads: {
      ...overHeads((moments) => meanOf(moments)!),
      robustnessShare: tallies.robustnessHeads.map((heads) => heads.map((count) => count / n)),
      intervals: overHeads(intervalOf),
    },
    agreement: tallies.agreement.map(meanOf),
    agreementInterval: tallies.agreement.map(shareIntervalOf),
    agreementChance: tallies.agreement.map((_, index) => {
      const unmasked = tabulate(model.heads, (head) => head + 1).filter(
        (head) => !isMasked(settings.mask, index + 1, head),
      ).length;
      return unmasked > 0 ? 1 / unmasked : null;
    }),
    agreementByDistance: tallies.agreementByDistance.map((bins) =>
      bins.map((moments) => ({ n: countOf(moments), agreement: meanOf(moments), interval: shareIntervalOf(moments) })),
    ),
    attention: overColumns((index) => tallies.attention[index].map(meanOf)),
    attentionInterval: overColumns((index) => tallies.attention[index].map(intervalOf)),
    attentionRelative: overColumns((index) => tallies.attentionRelative[index].map(meanOf)),
    attentionRelativeInterval: overColumns((index) => tallies.attentionRelative[index].map(intervalOf)),
    occurrences: overColumns((index) => tallies.occurrences[index]),
    byBlock: finishedBlocks(group.byBlock, n),
  };
}
