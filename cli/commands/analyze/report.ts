import { tabulate } from "../../../lib/base/arrays.ts";
import { shortened, stateName } from "../../../lib/base/format.ts";
import { taskPhrase } from "../../../lib/model/task.ts";
import { isOurs, typeTitle } from "../../../lib/noise/error-types.ts";
import type { Analysis, ErrorAnalysis } from "../../../lib/sentence/analysis.ts";
import { distanceName } from "../../../lib/sentence/figures/axes.ts";
import { attentionFigure, headFigure } from "../../../lib/sentence/figures/sentence-heads.ts";
import { controlSeries, probeNotes, probeScoreName } from "../../../lib/sentence/figures/sentence.ts";
import {
  attentionOf,
  attentionReading,
  distanceReading,
  errorCaveat,
  errorName,
  fittingProbe,
  HEAD_MEASURES,
  headReading,
  probeReading,
  robustnessHeadsOf,
  whyNoProbe,
} from "../../../lib/sentence/readings.ts";
import type { ShownAnalysis } from "../../../lib/sentence/shown.ts";
import { heatmapTable, MARKS_KEY } from "../../shared/heatmap-table.ts";
import { maskLine } from "../../shared/mask-line.ts";
import { table } from "../../shared/table.ts";
import { type Continuations, surprisalReport } from "./surprisal.ts";

const allFixed = (values: number[], digits: number): string[] => values.map((value) => value.toFixed(digits));

function stateHeader({ model }: Analysis, corner: string): string[] {
  return [corner, ...tabulate(model.layers + 1, stateName)];
}

function probeTable(analysis: ShownAnalysis, type: string): string {
  const { words, cleanWords, errors, probes, cleanProbes } = analysis;
  return table([
    stateHeader(analysis, `${typeTitle(type)} probe, ${probeScoreName(analysis, type)}`),
    ...words.map(({ text, tag }, word) => [
      `${errors.some((error) => error.probedWord === word) ? "›" : " "} ${tag.padEnd(5)} ${shortened(text, 20)}`,
      ...probes[type]!.map((scores) => scores[word].toFixed(2)),
    ]),
    ...errors
      .filter(({ kind }) => kind !== "extra")
      .map(({ cleanWord }) => [
        `  clean ${shortened(cleanWords[cleanWord].text, 20)}`,
        ...cleanProbes[type]!.map((scores) => scores[cleanWord].toFixed(2)),
      ]),
    ...probeNotes(analysis, type).map(({ name, values }) => [name, ...values]),
  ]);
}

const hasProbes = ({ probes }: Analysis): boolean => Object.keys(probes).length > 0;

function errorReport(analysis: ShownAnalysis, error: ErrorAnalysis, index: number): string[] {
  const unmasked = analysis.unmasked?.errors[index];
  const probe = fittingProbe(analysis, error);
  const last = analysis.model.layers;
  return [
    [`Word ${(error.after ? error.span.noisyWord : error.word) + 1}: ${errorName(error)}`, errorCaveat(analysis, error)]
      .filter(Boolean)
      .join("\n"),
    ...(probe ? [probeReading(analysis, error, probe)] : hasProbes(analysis) ? [whyNoProbe(error)] : []),
    distanceReading(analysis, error, unmasked) +
      (analysis.published && analysis.model.finalNorm ? ` State ${last} follows the final norm.` : ""),
    table([
      stateHeader(analysis, "state"),
      [`distance, ${distanceName(analysis)}`, ...allFixed(error.distance, 3)],
      ...(unmasked ? [["unmasked", ...allFixed(unmasked.distance, 3)]] : []),
      ...controlSeries(error).map(({ name, values }) => [name, ...allFixed(values as number[], 3)]),
    ]),
    headReading(error, "gain", analysis.mask),
    ...HEAD_MEASURES.filter((measure) => error[measure]).map((measure) =>
      heatmapTable(headFigure({ analysis, error }, measure)),
    ),
    `  ${MARKS_KEY}`,
    attentionReading(analysis, error, attentionOf(error, robustnessHeadsOf(error)), {
      who: "The Robustness Heads",
      by: "tags",
    }),
    heatmapTable(attentionFigure({ analysis, error }, "tags")),
  ];
}

export function analysisReport(analysis: ShownAnalysis, continuations?: Continuations): string {
  const { model, clean, noisy, mask, errors, hints } = analysis;
  const languages = taskPhrase(model);
  const fitting = errors.map((error) => fittingProbe(analysis, error));
  const probes = Object.keys(analysis.probes).filter(
    (type) => errors.length === 0 || fitting.includes(type) || !isOurs(type),
  );
  return [
    [
      `Model  ${model.id} (${model.precision}), ${languages}`,
      `Clean  ${clean}`,
      `Noisy  ${noisy}`,
      ...(mask.length > 0 ? [`Mask   ${maskLine(analysis)}`] : []),
    ].join("\n"),
    ...hints,
    ...(continuations ? surprisalReport(analysis, continuations) : []),
    ...(hasProbes(analysis) ? [] : [`No probes are trained for ${languages}.`]),
    ...probes.map((type) => probeTable(analysis, type)),
    ...errors.flatMap((error, index) => errorReport(analysis, error, index)),
  ].join("\n\n");
}
