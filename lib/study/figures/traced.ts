import { greatest } from "d3";
import { tabulate } from "../../base/arrays.ts";
import { counted, percent, signed } from "../../base/format.ts";
import type { Cell, Column, Figure, Heatmap, LineChart, Range, Series } from "../../figures/figure.ts";
import { fixed } from "../../figures/values.ts";
import { rankCorrelation } from "../../maths/correlation.ts";
import { isMasked, partsOf } from "../../model/mask.ts";
import {
  describeMask,
  describeModel,
  distanceName,
  layerSteps,
  roundMax,
  stateSteps,
} from "../../sentence/figures/axes.ts";
import { tagColumn } from "../../sentence/figures/columns.ts";
import { PAIR_INKS, variantTitle } from "../../sentence/figures/variants.ts";
import { TAGS } from "../../text/tags.ts";
import { TRACE_TITLES } from "../../tracing/figures/context.ts";
import { partColumns } from "../../tracing/figures/maps.ts";
import { noiseFloor } from "../../tracing/noise.ts";
import { foretellingVerdict } from "../../tracing/readings/maps.ts";
import { groupTitle, resultOf } from "../groups.ts";
import type { ShownStudy } from "../shown.ts";
import { FURTHEST, type Mean, OFFSETS, type Traced } from "../tracing/trace-file.ts";
import { pointChart } from "./compared-variants.ts";
import { FEW_WORDS, intervalDetails } from "./maps.ts";

/** A study, and another variant's if one is compared with it. */
type Sides = readonly ShownStudy[];

const TAGS_SHOWN = 10;
const ANY_DAMAGE: Range = [0, Infinity];

export function tracedIn(study: ShownStudy, group: string): Traced | undefined {
  return resultOf(study, group)?.traced;
}

/** Whether the group's mean damage is clear of the noise. */
export function hasShares(study: ShownStudy, group: string): boolean {
  return tracedIn(study, group)!.damage.value! >= noiseFloor(study.model.precision);
}

function contextOf(study: ShownStudy, group: string): string[] {
  const { model, corpus, settings, sentences, partial } = study;
  const errors = `; ${groupTitle(group)}, N = ${tracedIn(study, group)!.n}, each traced alone`;
  return [
    `Corpus: ${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}${errors}`,
    `Model: ${describeModel(model)}`,
    `Mask: ${describeMask({ ...settings, maskBoth: true })}`,
  ];
}

/** An interval over few errors can pass what is possible, so it is kept `within` that. */
function withEnds({ value, interval }: Mean, digits: number, [least, most]: Range = [-Infinity, Infinity]): string {
  const ends = interval?.map((end) => fixed(Math.min(most, Math.max(least, end)), digits));
  return fixed(value ?? 0, digits) + (ends ? ` (${ends.join(" to ")})` : "");
}

function curveOf(means: readonly (Mean | undefined)[]): Pick<Series, "values" | "intervals"> {
  return { values: means.map((mean) => mean?.value ?? null), intervals: means.map((mean) => mean?.interval ?? null) };
}

const cellOf = ({ value, interval }: Mean): Cell | null =>
  value === null ? null : { value, details: intervalDetails(interval) };

const tooFew = (errors: number): string => `With ${counted(errors, "error")}, it is too early to tell.`;

/** Names a side, if there are two. */
const whose = (sides: Sides, side: number): string =>
  sides.length > 1 ? `${variantTitle(sides[side].model.id)}: ` : "";

function damageReading({ damage, control }: Traced, group: string): string {
  const opening = `With ${groupTitle(group)} errors, the mean damage is ${withEnds(damage, 2, ANY_DAMAGE)} nats`;
  if (!control) return `${opening}.`;
  const [low, high] = control.gap.interval ?? [0, 0];
  const verdict = low > 0 ? "more" : high < 0 ? "less" : "not clearly different";
  return `${opening}. Their controls do ${fixed(control.damage.value!, 2)}, which is ${verdict}.`;
}

function damageFigure(sides: Sides, group: string): LineChart {
  const [study] = sides;
  const groups = Object.keys(study.results).filter(
    (name) => tracedIn(study, name) && (study.results[name].origin === "errata" || name === group),
  );
  const series: Series[] = [
    ...sides.map((side, index): Series => ({
      name: `${whose(sides, index)}errors`,
      ink: sides.length > 1 ? PAIR_INKS[index] : "noisy",
      dash: "solid",
      ...curveOf(groups.map((name) => tracedIn(side, name)?.damage)),
    })),
    {
      name: `${whose(sides, 0)}controls`,
      ink: "control",
      dash: "dashed",
      ...curveOf(groups.map((name) => tracedIn(study, name)!.control?.damage)),
    },
  ];
  return pointChart(groups.map(groupTitle), series, {
    id: "corpus-damage",
    title: TRACE_TITLES.harm,
    reading: sides.map((side, index) => whose(sides, index) + damageReading(tracedIn(side, group)!, group)).join(" "),
    context: sides.flatMap((side) => contextOf(side, group)),
    stepsName: "error type",
    valueName: "mean damage, nats",
    digits: 3,
  });
}

function carriedReading({ byWord, byOthers }: NonNullable<Traced["carried"]>): string {
  const [own, leaked] = [byWord, byOthers].map((means) => withEnds(means.at(-1)!, 2, ANY_DAMAGE));
  return `At the end, the error word alone does ${own} nats, and what has leaked to the rest does ${leaked}.`;
}

function carriedFigure(sides: Sides, group: string): LineChart | null {
  const carried = sides.flatMap((side) => tracedIn(side, group)!.carried ?? []);
  if (carried.length < sides.length) return null;
  const series = carried.flatMap(({ byWord, byOthers }, side): Series[] => [
    {
      name: `${whose(sides, side)}the error word alone`,
      ink: sides.length > 1 ? PAIR_INKS[side] : "noisy",
      dash: "solid",
      ...curveOf(byWord),
    },
    {
      name: `${whose(sides, side)}all but the error word`,
      ink: sides.length > 1 ? PAIR_INKS[side] : "gain",
      dash: "dashed",
      ...curveOf(byOthers),
    },
  ]);
  return {
    kind: "lines",
    id: "corpus-leak",
    title: "Does it stay in its word?",
    reading: carried.map((each, side) => whose(sides, side) + carriedReading(each)).join(" "),
    context: sides.flatMap((side) => contextOf(side, group)),
    steps: stateSteps(sides[0].model.layers),
    stepsName: "layer",
    valueName: "mean damage, nats",
    downward: false,
    domain: [0, roundMax(series.flatMap(({ values, intervals }) => [...values, ...intervals!.flat()]))],
    digits: 3,
    series,
    bands: [],
    notes: [],
    legend: [],
  };
}

function restoredMap(
  study: ShownStudy,
  group: string,
  parts: Pick<Heatmap, "id" | "title" | "reading" | "columnsName" | "columns" | "cells">,
  max: number,
): Heatmap {
  return {
    kind: "heatmap",
    context: contextOf(study, group),
    steps: stateSteps(study.model.layers),
    digits: 3,
    scale: { name: "share that one word restores", max, ink: "noisy", negativeInk: "compared" },
    notes: [],
    legend: [],
    ...parts,
  };
}

export function offsetFigure(study: ShownStudy, group: string): Heatmap {
  const { restoredByOffset } = tracedIn(study, group)!;
  const centre = study.results[group].kind === "missing" ? "the word after the gap" : "the error word";
  const columns = tabulate(OFFSETS, (column): Column => {
    const offset = column - FURTHEST;
    const beyond = Math.abs(offset) === FURTHEST;
    if (offset === 0) return { label: "0", name: centre, emphasis: "noisy" };
    return {
      label: (beyond ? (offset < 0 ? "≤" : "≥") : "") + signed(offset, 0),
      name: `a word ${Math.abs(offset)}${beyond ? " or more" : ""} ${offset < 0 ? "before" : "after"} it`,
    };
  });
  const last = restoredByOffset.at(-1)!.map(({ value }) => value ?? 0);
  const [before, own, after] = [-1, 0, 1].map((offset) => percent(last[FURTHEST + offset]));
  const reading = `At the end, patching ${centre} restores ${own} of the damage, the word before it ${before}, and the word after it ${after}.`;
  const cells = restoredByOffset.map((row) => row.map(cellOf));
  return restoredMap(
    study,
    group,
    { id: "corpus-patching", title: TRACE_TITLES.patching, reading, columnsName: "place", columns, cells },
    1,
  );
}

function tagFigure(study: ShownStudy, group: string): Heatmap | null {
  const { restoredByTag, occurrences } = tracedIn(study, group)!;
  const tags = TAGS.filter((tag) => occurrences[tag])
    .sort((a, b) => occurrences[b]! - occurrences[a]!)
    .slice(0, TAGS_SHOWN)
    .sort();
  if (tags.length === 0) return null;
  const atEnd = (tag: (typeof tags)[number]): number => restoredByTag[tag]!.at(-1)!.value ?? 0;
  const leaders = tags
    .filter((tag) => occurrences[tag]! >= FEW_WORDS)
    .sort((a, b) => atEnd(b) - atEnd(a))
    .slice(0, 3)
    .map((tag) => `${tag} (${percent(atEnd(tag))})`);
  const cells = stateSteps(study.model.layers).map((_, state) => tags.map((tag) => cellOf(restoredByTag[tag]![state])));
  const parts = {
    id: "corpus-patching-tags",
    title: "Which words take it up?",
    reading:
      leaders.length > 0
        ? `At the end, the other words that restore most, each by itself, are ${leaders.join(", ")}.`
        : "No part of speech occurs often enough to tell.",
    columnsName: "tag",
    columns: tags.map((tag) => ({ ...tagColumn(tag), name: `${tagColumn(tag).name} (N = ${occurrences[tag]})` })),
    cells,
  };
  return restoredMap(study, group, parts, roundMax(cells.flat().map((cell) => cell?.value)));
}

/** Each unmasked head with its means. */
function headsOf(study: ShownStudy, group: string): (Mean & { name: string; gain: number })[] {
  const { gain } = study.results[group].heads;
  return tracedIn(study, group)!.protection.flatMap((row, index) =>
    row
      .slice(0, -1)
      .flatMap((mean, head) =>
        isMasked(study.settings.mask, index + 1, head + 1)
          ? []
          : [{ ...mean, name: `${index + 1}.${head + 1}`, gain: gain[index][head] }],
      ),
  );
}

function protectionFigure(study: ShownStudy, group: string): Heatmap {
  const { model, settings } = study;
  const { protection, damage, n } = tracedIn(study, group)!;
  const heads = headsOf(study, group);
  const best = greatest(heads, ({ value }) => value);
  const clear = heads.filter(({ interval }) => interval && interval[0] > 0).length;
  return {
    kind: "heatmap",
    id: "corpus-protection",
    title: TRACE_TITLES.knockouts,
    reading:
      n < FEW_WORDS
        ? tooFew(n)
        : best
          ? `Without head ${best.name}, the damage of ${fixed(damage.value!, 2)} nats rises most, by ${withEnds(best, 3)}. The interval lies above 0 for ${clear} of ${heads.length} heads, and chance would give about ${Math.round(0.025 * heads.length)}.`
          : "Every head is masked.",
    context: contextOf(study, group),
    steps: layerSteps(model.layers),
    digits: 3,
    columnsName: "head",
    columns: partColumns(model.heads),
    cells: protection.map((row, index) =>
      partsOf(index + 1, model.heads).map(({ layer, head }, column) => ({
        ...cellOf(row[column])!,
        marks: isMasked(settings.mask, layer, head) ? ["masked"] : [],
      })),
    ),
    // A block does far more than a head, and would wash the heads out.
    scale: {
      name: "mean protection, nats",
      max: roundMax(heads.map(({ value }) => value)),
      ink: "gain",
      negativeInk: "loss",
    },
    notes: [],
    legend: settings.mask.length > 0 ? [{ symbol: "masked", label: "masked" }] : [],
  };
}

function studyForetellingFigure(study: ShownStudy, group: string): Heatmap {
  const grid = protectionFigure(study, group);
  const heads = headsOf(study, group);
  const correlation = rankCorrelation(
    heads.map(({ gain }) => gain),
    heads.map(({ value }) => value!),
  );
  const { foretold, n } = tracedIn(study, group)!;
  const within =
    foretold.value === null
      ? ""
      : ` Within one sentence it averages ${withEnds(foretold, 2, [-1, 1])}${study.published ? ", by the standardised gain" : ""}.`;
  const { gain } = study.results[group].heads;
  return {
    ...grid,
    id: "corpus-gain-against-protection",
    title: TRACE_TITLES.foretelling,
    reading: n < FEW_WORDS ? tooFew(n) : foretellingVerdict(correlation, heads.length) + within,
    context: [...grid.context, `Distance: ${distanceName(study)}`],
    columns: grid.columns.slice(0, -1),
    cells: grid.cells.map((row, layer) =>
      row
        .slice(0, -1)
        .map((cell, head) =>
          cell!.marks!.length > 0 ? null : { ...cell!, details: { ...cell!.details, "mean gain": gain[layer][head] } },
        ),
    ),
    scatter: { across: "mean gain" },
    legend: [],
  };
}

/** None if the group was not traced. The curves also show the `compared` variant, and the maps only the first. */
export function tracedFigures(study: ShownStudy, group: string, compared?: ShownStudy): Figure[] {
  if (!tracedIn(study, group)) return [];
  const sides = compared && tracedIn(compared, group) ? [study, compared] : [study];
  const harm = damageFigure(sides, group);
  if (!hasShares(study, group))
    return [{ ...harm, reading: `${harm.reading} That is within the rounding noise, so no share of it is drawn.` }];
  const maps = [offsetFigure, tagFigure, protectionFigure, studyForetellingFigure].flatMap(
    (draw) => draw(study, group) ?? [],
  );
  const named = maps.map((map) => ({ ...map, reading: whose(sides, 0) + map.reading }));
  return [harm, carriedFigure(sides, group) ?? [], named].flat();
}
