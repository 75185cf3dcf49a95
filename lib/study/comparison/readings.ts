import { percent } from "../../base/format.ts";
import type { Estimated } from "../../figures/figure.ts";
import { fixed } from "../../figures/values.ts";
import { errorsNamed } from "../figures/names.ts";
import type { BlockMeasure } from "../sums/blocks-file.ts";
import type { ComparedErrors, ComparedMeasure, Difference, Lead, NamedStudy, PairComparison } from "./comparison.ts";
import { DEPTHS, END } from "./depth.ts";

// What a comparison allows one to say, on the corpus page and on the command line.

export const NOTHING_SHARED = "These studies have no error type in common, so there is nothing to compare.";

export const listOf = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** A repair is in points of the gap wherever it is written or drawn. The other measures are distances. */
export function inUnits(measure: BlockMeasure, { value, interval }: Estimated): Estimated {
  const scale = measure === "beyond" ? 100 : 1;
  return { value: scale * value, interval: interval && [scale * interval[0], scale * interval[1]] };
}

export const decimalsOf = (measure: BlockMeasure): number => (measure === "beyond" ? 0 : 2);

export function amount(measure: BlockMeasure, value: number): string {
  return fixed(inUnits(measure, { value, interval: null }).value, decimalsOf(measure));
}

/** As in "14 points", or a bare distance. */
export function amountWithUnit(measure: BlockMeasure, value: number): string {
  const written = amount(measure, value);
  return measure === "beyond" ? `${written} ${/^−?1$/.test(written) ? "point" : "points"}` : written;
}

export const subjectOf = ({ group, title }: ComparedErrors): string => (group === null ? title : errorsNamed([title]));

export function amountWithEnds(measure: BlockMeasure, { value, interval }: Estimated): string {
  return amount(measure, value) + (interval ? ` (${interval.map((end) => amount(measure, end)).join(" to ")})` : "");
}

/** As in "from 25% to 50%". A lead at one step alone is left out, unless it is the last: among two dozen steps, chance often gives one. */
export function stretchesOf(leads: readonly Lead[], wanted: Lead): string[] {
  const starts = [...leads.keys()].filter((step) => leads[step] === wanted && leads[step - 1] !== wanted);
  return starts.flatMap((start) => {
    const end = leads.findIndex((lead, step) => step >= start && lead === wanted && leads[step + 1] !== wanted);
    if (start === END) return [`at ${percent(DEPTHS[END])}`];
    return end > start ? [`from ${percent(DEPTHS[start])} to ${percent(DEPTHS[end])}`] : [];
  });
}

const DOES_MORE: Record<BlockMeasure, string> = {
  beyond: "repairs more",
  distance: "has the error word nearer the clean one",
  nextWord: "shields the next word more",
};

/** At which depths each model leads. */
export function depthReading(pair: PairComparison, measure: BlockMeasure, { leads }: ComparedMeasure): string {
  const clauses = (["first", "second"] as const).flatMap((side) => {
    const stretches = stretchesOf(leads, side);
    return stretches.length > 0 ? [`${pair[side].name} ${DOES_MORE[measure]} ${listOf(stretches)} of the depth`] : [];
  });
  const aside = (where: string): string =>
    stretchesOf(leads, "neither").length > 0
      ? ` ${where} they differ, neither does much more for errors than for controls.`
      : "";
  if (clauses.length > 0) return `${clauses.join(", and ")}.${aside("At other depths where")}`;
  return `Over no stretch of the depth is it clear that ${pair.first.name} or ${pair.second.name} ${DOES_MORE[measure]}.${aside("Where")}`;
}

export function unpairedNote({ differences }: Pick<PairComparison, "differences">): string {
  const unpaired = differences.filter((difference) => difference.unpaired);
  if (unpaired.length === 0) return "The differences are paired: both models read the same errors and controls.";
  const which = unpaired.length < differences.length ? ` for ${listOf(unpaired.map(({ title }) => title))}` : "";
  return `The differences${which} are unpaired, since ${unpaired[0].unpaired}, so part of them may be the text’s.`;
}

function endReading({ first, second }: PairComparison, errors: Difference): string {
  const { beyond } = errors;
  const { leads, difference } = beyond!;
  const answers: Record<Lead, string> = {
    first: `Yes, ${first.name} repairs more`,
    second: `No, ${second.name} repairs more`,
    same: "No, they repair about as much",
    neither: "No, neither goes clearly beyond its controls",
    unclear: "There are too few errors to tell",
  };
  const [own, other] = [beyond!.first, beyond!.second].map(({ points }) => points[END].value);
  const { value, interval } = difference.points[END];
  const ends = interval ? ` (95%: ${interval.map((end) => amount("beyond", end)).join(" to ")})` : "";
  return `${answers[leads[END]]} by the last layer. Beyond their controls, ${subjectOf(errors)} close ${amountWithUnit("beyond", own)} of the gap in ${first.name} and ${amount("beyond", other)} in ${second.name}, a difference of ${amount("beyond", value)}${ends}.`;
}

function typesReading({ first, second }: PairComparison, types: readonly Difference[]): string {
  const wording: [Lead, string][] = [
    ["first", `${first.name} leads on`],
    ["second", `${second.name} leads on`],
    ["same", "they are level on"],
    ["neither", "neither repairs"],
    ["unclear", "it is unclear for"],
  ];
  const clauses = wording.flatMap(([lead, words]) => {
    const titles = types.filter(({ beyond }) => beyond!.leads[END] === lead).map(({ title }) => title);
    return titles.length > 0 ? [`${words} ${errorsNamed(titles)}`] : [];
  });
  return `At the last layer, ${clauses.join("; ")}.`;
}

/** A causal model may make up at the next word for what it could not know at the error. */
function nextWordReading(pair: PairComparison, { nextWord }: Difference): string[] {
  const lead = nextWord?.leads[END];
  const isCausal = [pair.first, pair.second].some(({ study }) => study.model.kind === "causal");
  if (!isCausal || (lead !== "first" && lead !== "second")) return [];
  return [`The word after the error ends better shielded in ${pair[lead].name}.`];
}

/** Does the first model repair more than the second, beyond its controls: in all, at which depth, and for which errors? */
export function pairReading(pair: PairComparison): string {
  if (pair.differences.length === 0) return NOTHING_SHARED;
  const judged = pair.differences.filter(({ beyond }) => beyond);
  if (judged.length === 0)
    return "Neither can be said to repair more, which takes replaced words with controls in both studies.";
  const types = judged.filter(({ group }) => group !== null);
  const whole = judged[0].group === null || judged.length === 1 ? judged[0] : undefined;
  return [
    ...(whole ? [endReading(pair, whole), `On the way, ${lowered(depthReading(pair, "beyond", whole.beyond!))}`] : []),
    ...(types.length > 1 || !whole ? [typesReading(pair, types)] : []),
    ...(whole ? nextWordReading(pair, whole) : []),
  ].join(" ");
}

/** A model's name keeps its case. */
const lowered = (sentence: string): string => sentence.replace(/^Over no/, "over no");

/** Empty unless a causal model is set against one that reads both ways. */
export function blindnessNote(studies: readonly NamedStudy[]): string {
  const blind = studies.filter(({ study }) => study.model.kind === "causal").map(({ name }) => name);
  if (blind.length === 0 || blind.length === studies.length) return "";
  return `At the error word, ${listOf(blind)} cannot see the words that follow, which are often what makes it an error.`;
}
