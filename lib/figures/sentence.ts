import { quoted, signed } from "../format.ts";
import { ERROR_NAMES, type ProbeType } from "../noise/error-types.ts";
import type { Analysis, ErrorAnalysis } from "../sentence/analysis.ts";
import { distanceReading, errorName, probeReading } from "../sentence/readings.ts";
import type { StudyResult } from "../study/study-file.ts";
import { describeMask, describeModel, stateSteps } from "./axes.ts";
import type { Band, Cell, Column, Heatmap, LegendEntry, LineChart, Note, Scale, Series } from "./figure.ts";

/** One error word of an analysis, with and without the mask. */
export interface Subject {
  analysis: Analysis;
  error: ErrorAnalysis;
  unmasked?: ErrorAnalysis;
}

export const TITLES = {
  probe: "Is the error noticed?",
  distance: "Is it repaired?",
  heads: "Which heads repair it?",
  attention: "What do they look at?",
};

export function sentenceContext(analysis: Analysis, error?: ErrorAnalysis): string[] {
  return [
    `Clean: ${analysis.clean}`,
    `Noisy: ${analysis.noisy}`,
    ...(error ? [`Error: ${errorName(error)}`] : []),
    `Model: ${describeModel(analysis.model)}`,
    `Mask: ${describeMask(analysis)}`,
  ];
}

export function probeContext(analysis: Analysis, error: ErrorAnalysis | undefined, type: ProbeType): string[] {
  const { testCorpus } = analysis.probeQuality[type]!;
  return [
    ...sentenceContext(analysis, error),
    `Probe: ${ERROR_NAMES[type]}; F1 on ${testCorpus}, measured with no mask`,
  ];
}

export function ghostLegend({ unmasked }: Analysis): LegendEntry[] {
  return unmasked ? [{ symbol: "ghost", label: "unmasked" }] : [];
}

export function wordColumns({ words, errors }: Analysis): Column[] {
  const replaced = new Set(errors.filter(({ kind }) => kind === "replaced").map(({ word }) => word));
  return words.map(({ text, tag, cleanWord }, word) => ({
    label: text,
    position: word + 1,
    name: `${quoted(text)} (${tag})`,
    emphasis: replaced.has(word) || cleanWord === null ? "noisy" : undefined,
  }));
}

export function probeFigure(analysis: Analysis, error: ErrorAnalysis | undefined, type: ProbeType): Heatmap {
  const { words, cleanWords, model, unmasked } = analysis;
  const { f1, wordOnlyF1 } = analysis.probeQuality[type]!;
  const cleanScores = analysis.cleanProbes[type]!;
  const columns = wordColumns(analysis);
  const scale: Scale = { name: "probe score", max: 1, ink: "noisy" };
  const cells = analysis.probes[type]!.map((scores, state) =>
    scores.map((value, word): Cell => {
      const { cleanWord } = words[word];
      const details = cleanWord === null ? undefined : { "in the clean sentence": cleanScores[state][cleanWord] };
      return { value, ghost: unmasked?.probes[type]![state][word], details };
    }),
  );
  if (error) {
    const { text } = cleanWords[error.cleanWord];
    columns[0].divided = true;
    columns.unshift({
      label: text,
      name: `${quoted(text)} in the clean sentence`,
      emphasis: "clean",
      scale: { ...scale, ink: "clean" },
    });
    cells.forEach((row, state) =>
      row.unshift({
        value: cleanScores[state][error.cleanWord],
        ghost: unmasked?.cleanProbes[type]![state][error.cleanWord],
      }),
    );
  }
  return {
    kind: "heatmap",
    id: `probe-${type}`,
    title: TITLES.probe,
    reading: error
      ? probeReading(analysis, error, type)
      : `With no error, these are the ${ERROR_NAMES[type]} probe's scores on clean text.`,
    context: probeContext(analysis, error, type),
    steps: stateSteps(model.layers),
    digits: 3,
    columnsName: "word",
    columns,
    cells,
    focus: error && error.word + 1,
    scale,
    notes: [
      { label: "test F1", name: "probe's test F1, unmasked", values: f1.map((value) => value.toFixed(2)) },
      { label: "word only", name: "F1 from the word alone", values: f1.map(() => wordOnlyF1.toFixed(2)), ink: "muted" },
    ],
    legend: [
      ...(error ? [{ symbol: "band", ink: "clean", label: "the clean word" } as const] : []),
      ...ghostLegend(analysis),
    ],
  };
}

/** `corpus` is a study's result for the same type of error. */
export function distanceFigure(
  { analysis, error, unmasked }: Subject,
  corpus?: { name: string; result: StudyResult },
): LineChart {
  const { distance } = error;
  const series: Series[] = unmasked
    ? [
        { name: "unmasked", ink: "noisy", dash: "dashed", values: unmasked.distance },
        { name: "masked", ink: "masked", dash: "solid", values: distance },
      ]
    : [{ name: "distance to the clean word", ink: "noisy", dash: "solid", values: distance }];
  const bands: Band[] = [];
  if (corpus) {
    const { p10, p25, p75, p90 } = corpus.result.distance.quantiles;
    bands.push(
      {
        name: `middle 80% of such errors in ${corpus.name}`,
        ink: "muted",
        ranges: p10.map((low, state) => [low, p90[state]]),
      },
      { name: "middle half", ink: "muted", ranges: p25.map((low, state) => [low, p75[state]]) },
    );
  }
  const note: Note = unmasked
    ? {
        label: "change",
        name: "change by the mask",
        ink: "masked",
        values: distance.map((value, state) => signed(value - unmasked.distance[state], 3)),
      }
    : { label: "value", name: "", values: distance.map((value) => value.toFixed(2)) };
  return {
    kind: "lines",
    id: "distance",
    title: error.kind === "replaced" ? TITLES.distance : "How far does it spread?",
    reading: distanceReading(error, unmasked),
    context: sentenceContext(analysis, error),
    steps: stateSteps(analysis.model.layers),
    digits: 4,
    downward: true,
    stepsName: "state",
    valueName: "distance, 1 − CKA",
    domain: [0, 1],
    series,
    bands,
    lastStepNote: analysis.model.finalNorm ? "final norm" : undefined,
    notes: [note],
    legend: [],
  };
}
