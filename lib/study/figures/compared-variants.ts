import type { LineChart, Series } from "../../figures/figure.ts";
import { roundMax } from "../../sentence/figures/axes.ts";
import { inEach, joinContexts, mapPair, type Pair, PAIR_INKS, variantTitle } from "../../sentence/figures/variants.ts";
import type { ShownStudy } from "../shown.ts";
import { REPLACEMENTS_SHOWN } from "./curves.ts";
import { studyContext } from "./names.ts";
import { studyIds } from "./overlay.ts";

// Two variants' studies, side by side at each of several unordered steps.

type Parts = Pick<LineChart, "id" | "title" | "reading" | "context" | "stepsName" | "valueName" | "digits">;

export function pointChart(steps: string[], series: Series[], parts: Parts): LineChart {
  const ends = series.flatMap(({ values, intervals = [] }) => [...values, ...intervals.flat()]).map((end) => end ?? 0);
  const [lowest, highest] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  return {
    kind: "lines",
    unjoined: true,
    downward: false,
    steps: steps.map((name) => ({ label: name, name })),
    domain: [lowest < 0 ? -roundMax([lowest]) : 0, roundMax([highest])],
    series,
    bands: [],
    notes: [],
    legend: [],
    ...parts,
  };
}

/** Where the commonest replacements end. Null if the studies have none in common. */
export function comparedReplacementFigure(pair: Pair<ShownStudy>, group: string): LineChart | null {
  const ids = studyIds(pair);
  const byName = mapPair(pair, ({ results }) => new Map(results[group].replacements.map((each) => [each.name, each])));
  const names = [...byName[0].keys()].filter((name) => byName[1].has(name)).slice(0, REPLACEMENTS_SHOWN);
  if (names.length === 0) return null;
  const series = mapPair(byName, (replacements, side) => ({
    name: variantTitle(ids[side]),
    ink: PAIR_INKS[side],
    dash: "solid" as const,
    values: names.map((name) => replacements.get(name)!.meanWord.at(-1)!),
    intervals: names.map((name) => replacements.get(name)!.interval.at(-1)!),
  }));
  const gaps = names.map((_, step) => Math.abs(series[0].values[step] - series[1].values[step]));
  const widest = gaps.indexOf(Math.max(...gaps));
  const ends = mapPair(series, ({ values }) => values[widest].toFixed(2));
  return pointChart(names, [...series], {
    id: "corpus-replacements-compared",
    title: "Does the replacement matter?",
    reading: `Of the commonest, ${names[widest]} differs most: it ends at ${inEach(ends, ids)}.`,
    context: joinContexts(pair.map((study) => studyContext(study, group))),
    stepsName: "replacement",
    valueName: "last distance, single word",
    digits: 3,
  });
}
