import type { LineChart, Series } from "../figures/figure.ts";
import { type Metric, METRIC_NAMES } from "../metrics/scores.ts";
import { describeModel } from "../sentence/figures/axes.ts";
import { inEach, joinContexts, mapPair, type Pair, PAIR_INKS, variantTitle } from "../sentence/figures/variants.ts";
import { pointChart } from "../study/figures/compared-variants.ts";
import { describeSearch, sourceName, withInterval } from "../study/figures/names.ts";
import { paperVariant, studyIds } from "../study/figures/overlay.ts";
import { NOISE_SOURCES } from "../study/quality-file.ts";
import type { ShownStudy } from "../study/shown.ts";
import { nearestRun } from "./run-name.ts";
import { PAPER_SCORES } from "./scores.ts";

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
