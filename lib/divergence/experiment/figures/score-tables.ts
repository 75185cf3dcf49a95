import type { Table } from "../../../figures/table-csv.ts";
import type { Estimate } from "../../../maths/bootstrap.ts";
import { sourceName } from "../../../study/figures/names.ts";
import { SCORE_NAMES, type ScoreName, type ScoreRow } from "../../../study/figures/scores.ts";
import { MEASURE_NAMES, MEASURES } from "../measures.ts";
import { describeTest, describeTraining } from "../wording.ts";
import { isCompared, resultIn, type Slice } from "./experiment.ts";

export interface ScoreSet {
  name: string;
  /** The references, the search and the metrics' settings. */
  about: string;
  rows: readonly ScoreRow[];
}

const SCORE_PARTS = ["clean", "noisy", "difference", "low", "high"] as const;

/** Scores on clean and noisy sources, a row for each set and error type. `low` and `high` are of the difference. */
export function scoreTable(sets: readonly ScoreSet[]): Table {
  const names = (Object.keys(SCORE_NAMES) as ScoreName[]).filter((name) =>
    sets.some(({ rows }) => rows.some((row) => row[name])),
  );
  const columns = names.flatMap((name) => SCORE_PARTS.map((part) => [name, part] as const));
  return [
    ["of", "errors", "sentences", "changed", ...columns.map(([name, part]) => `${SCORE_NAMES[name]} ${part}`), "about"],
    ...sets.flatMap(({ name: of, about, rows }) =>
      rows.map((row, index) => [
        ...[of, sourceName(row.source), row.sentences, row.changed],
        ...columns.map(([name, part]) => row[name]?.[part]),
        index === 0 ? about : undefined,
      ]),
    ),
  ];
}

/** Every measure of every condition, with its 95% interval, and the same of its difference from the baseline. */
export function measureTable(slice: Slice): Table {
  const { experiment, test, beams } = slice;
  const compared = isCompared(experiment);
  const about = [...describeTraining(experiment), describeTest(experiment, test, beams)];
  if (compared) about.push(`Differences are from ${experiment.baseline}.`);
  const names = MEASURES.flatMap((measure) => {
    const name = MEASURE_NAMES[measure];
    return compared ? [name, `${name} difference`] : [name];
  });
  const cells = (estimate?: Estimate | null): Table[number] => [estimate?.value, estimate?.low, estimate?.high];
  return [
    ["condition", "pairs", ...names.flatMap((name) => [name, `${name} low`, `${name} high`]), "about"],
    ...experiment.conditions.map((condition, index) => {
      const { measures, differences } = resultIn(slice, condition);
      const estimates = MEASURES.flatMap((one) => (compared ? [measures[one], differences?.[one]] : [measures[one]]));
      return [condition.name, condition.pairs, ...estimates.flatMap(cells), index === 0 ? about.join(" ") : undefined];
    }),
  ];
}
