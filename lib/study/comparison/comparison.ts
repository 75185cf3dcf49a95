import type { Estimated } from "../../figures/figure.ts";
import { REPAIR_MARGIN } from "../../sentence/measures/controls.ts";
import { studyName } from "../figures/names.ts";
import { groupTitle, resultOf } from "../groups.ts";
import type { ShownStudy } from "../shown.ts";
import type { Study } from "../study-file.ts";
import { BLOCK_MEASURES, type BlockMeasure } from "../sums/blocks-file.ts";
import { FEWEST_ERRORS } from "../verdicts.ts";
import { curveOf, type DepthCurve, differenceOf } from "./estimates.ts";

/** A sure lead that is smaller than this counts as none. It is of the gap for a repair, and otherwise a distance. */
export const LEAD_MARGIN = 0.05;

/** One error type, or all that replace a word. */
export interface ComparedErrors {
  /** Null for all that replace a word. */
  group: string | null;
  title: string;
  groups: string[];
}

/** Which model does more. `neither` is for a repair: one leads, yet does not itself go beyond its controls. */
export type Lead = "first" | "second" | "same" | "neither" | "unclear";

export interface ComparedMeasure extends Record<"first" | "second" | "difference", DepthCurve> {
  /** By depth. For the distance, the nearer model leads. */
  leads: Lead[];
}

export interface Difference extends ComparedErrors, Record<BlockMeasure, ComparedMeasure | null> {
  /** Why it is not paired. Null if it is. */
  unpaired: string | null;
}

export interface NamedStudy {
  name: string;
  study: ShownStudy;
}

/** The first study against another. */
export interface PairComparison extends Record<"first" | "second", NamedStudy> {
  differences: Difference[];
}

export interface Comparison {
  studies: NamedStudy[];
  /** Those that every study has. */
  errors: ComparedErrors[];
  pairs: PairComparison[];
}

/** By its model, or more fully where that would be ambiguous. */
function named(studies: readonly ShownStudy[]): NamedStudy[] {
  const isShared = (name: string, names: string[]): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  const ids = studies.map(({ model }) => model.id);
  const names = studies.map((study, index) => (isShared(ids[index], ids) ? studyName(study) : ids[index]));
  return names.map((name, index) => ({
    name: isShared(name, names) ? `${name} (${index + 1})` : name,
    study: studies[index],
  }));
}

function sharedErrors(studies: readonly ShownStudy[]): ComparedErrors[] {
  const [{ results }] = studies;
  const shared = Object.keys(results).filter((group) =>
    studies.every((study) => resultOf(study, group)?.kind === results[group].kind),
  );
  // A word is in one of our groups, and may also be in one of the corpus's.
  const replaced = shared.filter((group) => results[group].kind === "replaced" && results[group].origin === "errata");
  const canPool = replaced.length > 1 && studies.every((study) => replaced.every((one) => study.results[one].byBlock));
  return [
    ...(canPool ? [{ group: null, title: "all replaced words", groups: replaced }] : []),
    ...shared.map((group) => ({ group, title: groupTitle(group), groups: [group] })),
  ];
}

/** The blocks' keys decide, since settings cannot tell that one model skipped a sentence. The settings then say why. */
function whyUnpaired(a: Study, b: Study, groups: readonly string[]): string | null {
  const keys = [a, b].map(({ results }) => groups.map((group) => results[group].byBlock?.keys));
  const hasKeys = keys.flat().every(Boolean);
  if (hasKeys && String(keys[0]) === String(keys[1])) return null;
  if (a.corpus.sha256 !== b.corpus.sha256) return "they are of different corpora";
  if (a.settings.seed !== b.settings.seed) return "their errors or controls were drawn with different seeds";
  if (a.sentences + a.skipped.count !== b.sentences + b.skipped.count) return "they read different parts of the corpus";
  if (!hasKeys) return "one is of an earlier release, which kept nothing to pair by";
  if (a.sentences !== b.sentences) return "one model skipped sentences that the other read";
  return "they did not measure quite the same errors and controls";
}

const repairs = ({ value, interval }: Estimated): boolean => value >= REPAIR_MARGIN && interval![0] > 0;

function compareMeasure(
  sides: readonly ShownStudy[],
  groups: string[],
  measure: BlockMeasure,
  isPaired: boolean,
): ComparedMeasure | null {
  const [first, second] = sides.map((study) => curveOf(study, groups, measure));
  if (!first || !second) return null;
  const difference = differenceOf(first, second, isPaired);
  const leads = difference.points.map(({ value, interval }, step): Lead => {
    if (difference.n < FEWEST_ERRORS || !interval) return "unclear";
    if (interval[0] <= 0 && interval[1] >= 0)
      return Math.max(-interval[0], interval[1]) < LEAD_MARGIN ? "same" : "unclear";
    if (Math.abs(value) < LEAD_MARGIN) return "same";
    const isFirst = value > 0 !== (measure === "distance");
    if (measure === "beyond" && !repairs((isFirst ? first : second).points[step])) return "neither";
    return isFirst ? "first" : "second";
  });
  const bare = ({ n, points }: DepthCurve): DepthCurve => ({ n, points });
  return { first: bare(first), second: bare(second), difference, leads };
}

/** Sets the first study against each of the others, which must be shown in the same distance. */
export function compareStudies(shown: readonly ShownStudy[]): Comparison {
  const [studies, errors] = [named(shown), sharedErrors(shown)];
  const [first, ...others] = studies;
  const pairs = others.map((second): PairComparison => {
    const differences = errors.map((each): Difference => {
      const unpaired = whyUnpaired(first.study, second.study, each.groups);
      const measures = BLOCK_MEASURES.map((measure) => [
        measure,
        compareMeasure([first.study, second.study], each.groups, measure, unpaired === null),
      ]);
      return { ...each, unpaired, ...Object.fromEntries(measures) };
    });
    return { first, second, differences };
  });
  return { studies, errors, pairs };
}
