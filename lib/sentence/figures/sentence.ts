import { percent, quoted, signed } from "../../base/format.ts";
import type { Band, Cell, Column, Heatmap, LegendEntry, LineChart, Note, Scale, Series } from "../../figures/figure.ts";
import { typeTitle } from "../../noise/error-types.ts";
import { isWithin } from "../../text/align.ts";
import type { Analysis, ErrorAnalysis } from "../analysis.ts";
import { canBeRepaired, distanceReading, errorName, isCalibrated, probeReading } from "../readings.ts";
import type { ShownAnalysis } from "../shown.ts";
import { corpusPhrase, describeMask, describeModel, distanceName, stateSteps } from "./axes.ts";

/** One error word of an analysis, with and without the mask. */
export interface Subject {
  analysis: ShownAnalysis;
  error: ErrorAnalysis;
  unmasked?: ErrorAnalysis;
}

export const TITLES = {
  probe: "Is the error noticed?",
  distance: "Is it repaired?",
  heads: "Which heads repair it?",
  attention: "What do they look at?",
};

export function pairContext(analysis: Analysis, error?: ErrorAnalysis): string[] {
  return [
    `Clean: ${analysis.clean}`,
    `Noisy: ${analysis.noisy}`,
    ...(error ? [`Error: ${errorName(error)}`] : []),
    ...(error?.after ? [`Read at: ${quoted(analysis.words[error.word].text)}, word ${error.word + 1}`] : []),
    `Model: ${describeModel(analysis.model)}`,
    `Mask: ${describeMask(analysis)}`,
  ];
}

/** For a figure of the distance, or of what follows from it. */
export function sentenceContext(analysis: ShownAnalysis, error: ErrorAnalysis): string[] {
  const controls = error.controls.map(({ text }) => quoted(text)).join(", ") || "none";
  return [...pairContext(analysis, error), `Distance: ${distanceName(analysis)}; controls: ${controls}`];
}

export function probeContext(analysis: ShownAnalysis, error: ErrorAnalysis | undefined, type: string): string[] {
  const { testCorpus, calibrated } = analysis.probeQuality[type]!;
  const quality = isCalibrated(analysis, type)
    ? `calibrated; recall and false alarms on ${calibrated!.testCorpus ?? testCorpus}`
    : `${analysis.published ? "as published" : "uncalibrated"}; F1 on ${testCorpus}`;
  return [...pairContext(analysis, error), `Probe: ${typeTitle(type)}, ${quality}, measured with no mask`];
}

/** How far to trust each state's probe. The first note is the one to show where there is room for only one. */
export function probeNotes(analysis: ShownAnalysis, type: string): Note[] {
  const { f1, wordOnlyF1, calibrated } = analysis.probeQuality[type]!;
  if (!calibrated || !isCalibrated(analysis, type)) {
    return [
      { label: "test F1", name: "probe's test F1, unmasked", values: f1.map((value) => value.toFixed(2)) },
      { label: "word only", name: "F1 from the word alone", values: f1.map(() => wordOnlyF1.toFixed(2)), ink: "muted" },
    ];
  }
  const { recall, falseAlarms } = calibrated;
  return [
    ...(recall
      ? [{ label: "errors found", name: "recall: test errors that it flags", values: recall.map(percent) }]
      : []),
    { label: "false alarms", name: "correct test words that it flags", values: falseAlarms.map(percent), ink: "muted" },
  ];
}

export function probeScoreName(analysis: ShownAnalysis, type: string): string {
  return `${analysis.published ? "probe" : isCalibrated(analysis, type) ? "calibrated" : "uncalibrated"} score`;
}

/** Each control's own curve. They share an entry of the legend. */
export function controlSeries({ controls }: ErrorAnalysis): Series[] {
  const ours = controls.filter(({ typed }) => !typed).map(({ text }) => text);
  return controls.map(({ text, typed, distance }) => ({
    name: `control ${quoted(text)}`,
    short: typed ? undefined : `controls: ${ours.join(", ")}`,
    ink: "control",
    dash: typed ? "dashed" : "dotted",
    values: distance,
  }));
}

export function ghostLegend({ unmasked }: Analysis): LegendEntry[] {
  return unmasked ? [{ symbol: "ghost", label: "unmasked" }] : [];
}

export function wordColumns({ words, errors }: Analysis, error?: ErrorAnalysis): Column[] {
  return words.map(({ text, tag }, word) => ({
    label: text,
    position: word + 1,
    name: `${quoted(text)} (${tag})`,
    emphasis: errors.some(({ span }) => isWithin(span, word))
      ? "noisy"
      : error?.after && word === error.word
        ? "text"
        : undefined,
  }));
}

export function probeFigure(analysis: ShownAnalysis, error: ErrorAnalysis | undefined, type: string): Heatmap {
  const { words, cleanWords, model, unmasked } = analysis;
  // An extra word has no clean word to stand beside.
  const compared = error?.kind === "extra" ? undefined : error;
  const cleanScores = analysis.cleanProbes[type]!;
  const columns = wordColumns(analysis, error);
  const scale: Scale = { name: probeScoreName(analysis, type), max: 1, ink: "noisy" };
  const cells = analysis.probes[type]!.map((scores, state) =>
    scores.map((value, word): Cell => {
      const { cleanWord } = words[word];
      const details = cleanWord === null ? undefined : { "in the clean sentence": cleanScores[state][cleanWord] };
      return { value, ghost: unmasked?.probes[type]![state][word], details };
    }),
  );
  if (compared) {
    const { text } = cleanWords[compared.cleanWord];
    columns[0].divided = true;
    columns.unshift({
      label: text,
      name: `${quoted(text)} in the clean sentence`,
      emphasis: "clean",
      scale: { ...scale, ink: "clean" },
    });
    cells.forEach((row, state) =>
      row.unshift({
        value: cleanScores[state][compared.cleanWord],
        ghost: unmasked?.cleanProbes[type]![state][compared.cleanWord],
      }),
    );
  }
  return {
    kind: "heatmap",
    id: `probe-${type}`,
    title: TITLES.probe,
    reading: error
      ? probeReading(analysis, error, type)
      : `With no error, these are the ${typeTitle(type)} probe's scores on clean text.`,
    context: probeContext(analysis, error, type),
    steps: stateSteps(model.layers),
    digits: 3,
    columnsName: "word",
    columns,
    cells,
    focus: error && error.probedWord + (compared ? 1 : 0),
    scale,
    notes: probeNotes(analysis, type),
    legend: [
      ...(compared ? [{ symbol: "band", ink: "clean", label: "the clean word" } as const] : []),
      ...ghostLegend(analysis),
    ],
  };
}

/** `corpus` has a study's quantiles, by state, for the same type of error. */
export function distanceFigure(
  { analysis, error, unmasked }: Subject,
  corpus?: { name: string; result: { distance: { quantiles: Record<`p${10 | 25 | 75 | 90}`, number[]> } } },
): LineChart {
  const { distance } = error;
  const series: Series[] = unmasked
    ? [
        { name: "unmasked", ink: "noisy", dash: "dashed", values: unmasked.distance },
        { name: "masked", ink: "masked", dash: "solid", values: distance },
      ]
    : [
        {
          name: `${quoted(analysis.words[error.word].text)} to the clean word`,
          ink: "noisy",
          dash: "solid",
          values: distance,
        },
      ];
  const bands: Band[] = [];
  if (corpus && !error.after) {
    const { p10, p25, p75, p90 } = corpus.result.distance.quantiles;
    bands.push(
      {
        name: `80% of such errors in ${corpusPhrase(corpus.name)}`,
        ink: "muted",
        ranges: p10.map((low, state) => [low, p90[state]]),
      },
      { name: "half", ink: "muted", ranges: p25.map((low, state) => [low, p75[state]]) },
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
    title: canBeRepaired(error) ? TITLES.distance : "How far does it spread?",
    reading: distanceReading(analysis, error, unmasked),
    context: sentenceContext(analysis, error),
    steps: stateSteps(analysis.model.layers),
    digits: 4,
    downward: true,
    stepsName: "state",
    valueName: analysis.published ? "distance, as published" : "standardised distance",
    domain: [0, 1],
    series: [...series, ...controlSeries(error)],
    bands,
    lastStepNote: analysis.published && analysis.model.finalNorm ? "final norm" : undefined,
    notes: [note],
    legend: [],
  };
}
