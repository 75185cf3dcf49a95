import { METRIC_NAMES, type Metric } from "../../metrics/scores.ts";
import { nearestRun, paperVariant } from "../../paper/run-name.ts";
import { PAPER_SCORES } from "../../paper/scores.ts";
import { NOISE_SOURCES } from "../quality-file.ts";
import type { ShownStudy } from "../shown.ts";
import { describeModel, roundMax } from "../../sentence/figures/axes.ts";
import type { LineChart, Series } from "../../figures/figure.ts";
import { REPLACEMENTS_SHOWN } from "./curves.ts";
import { studyIds } from "./overlay.ts";
import { describeSearch, sourceName, studyContext, withInterval } from "./names.ts";
import { inEach, joinContexts, mapPair, type Pair, PAIR_INKS, variantTitle } from "../../sentence/figures/variants.ts";

// Two variants' studies, side by side at each of several unordered steps.

type Parts = Pick<LineChart, "id" | "title" | "reading" | "context" | "stepsName" | "valueName" | "digits">;

function pointChart(steps: string[], series: Series[], parts: Parts): LineChart {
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

/** What errors cost each variant and its counterpart in the paper. Null unless some type is scored for both. */
export function comparedCostFigure(pair: Pair<ShownStudy>, group: string, metric: Metric): LineChart | null {
  const ids = studyIds(pair);
  const scores = mapPair(pair, ({ robustness }) => new Map(robustness?.rows.map((row) => [row.source, row[metric]])));
  const sources = NOISE_SOURCES.filter((source) => scores.some((bySource) => bySource.has(source)));
  const ofBoth = sources.filter((source) => scores.every((bySource) => bySource.has(source)));
  const told = ofBoth.find((source) => source === group) ?? ofBoth[0];
  if (!told) return null;

  const ours = scores.map((bySource, side): Series => {
    const row = sources.map((source) => bySource.get(source));
    return {
      name: variantTitle(ids[side]),
      ink: PAIR_INKS[side],
      dash: "solid",
      values: row.map((score) => score?.difference ?? null),
      intervals: row.map((score) => (score ? [score.low, score.high] : null)),
    };
  });
  const theirs = pair.flatMap(({ model }, side): Series[] => {
    const runs = sources.map((source) => nearestRun(PAPER_SCORES, model, paperVariant(model.id, source)));
    const values = sources.map(
      (source, step) => runs[step]?.rows.find((row) => row.source === source)?.[metric].difference ?? null,
    );
    const run = runs.find(Boolean);
    return run ? [{ name: `paper: ${run.name}`, ink: PAIR_INKS[side], dash: "dashed", values }] : [];
  });
  const costs = mapPair(scores, (bySource) => {
    const { difference, low, high } = bySource.get(told)!;
    return withInterval({ value: difference, low, high }, 2);
  });
  const name = METRIC_NAMES[metric];
  return pointChart(sources.map(sourceName), [...ours, ...theirs], {
    id: `corpus-cost-${metric}-compared`,
    title: `What do errors cost in ${name}?`,
    reading: `With ${sourceName(told)} errors, ${name} drops by ${inEach(costs, ids)}.`,
    context: [
      ...joinContexts(
        pair.map(({ corpus, settings, model, sentences }) => [
          `Corpus: ${corpus.name}, N = ${sentences}; against ${settings.reference?.name}, ${describeSearch(settings.beams)}`,
          `Model: ${describeModel(model)}`,
        ]),
      ),
      ...(theirs.length > 0
        ? ["Points marked “paper” are from Issam et al. (2025), and are of other models and text."]
        : []),
    ],
    stepsName: "error type",
    valueName: `${name}, clean less noisy`,
    digits: 2,
  });
}
