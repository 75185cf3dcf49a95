import { formatMask } from "../lib/analysis/mask.ts";
import { tabulate } from "../lib/arrays.ts";
import { languageName, quoted, shortened, stateName } from "../lib/format.ts";
import { ERROR_NAMES, type ProbeType } from "../lib/noise/error-types.ts";
import type { Analysis, ErrorAnalysis } from "../lib/sentence/analysis.ts";
import {
  attentionOf,
  attentionReading,
  distanceReading,
  errorCaveat,
  errorName,
  fittingProbe,
  headReading,
  leadingHeads,
  probeReading,
  robustnessHeadsOf,
} from "../lib/sentence/readings.ts";
import { table } from "./table.ts";

const fixed = (values: number[], digits: number): string[] => values.map((value) => value.toFixed(digits));

function stateHeader({ model }: Analysis, corner: string): string[] {
  return [corner, ...tabulate(model.layers + 1, stateName)];
}

function probeTable(analysis: Analysis, type: ProbeType): string {
  const { words, errors, probes, probeQuality } = analysis;
  const { f1, wordOnlyF1 } = probeQuality[type]!;
  return table([
    stateHeader(analysis, `${ERROR_NAMES[type]} probe`),
    ...words.map(({ text, tag }, word) => [
      `${errors.some((error) => error.word === word) ? "›" : " "} ${tag.padEnd(5)} ${shortened(text, 20)}`,
      ...probes[type]!.map((scores) => scores[word].toFixed(2)),
    ]),
    [`test F1 (word alone: ${wordOnlyF1.toFixed(2)})`, ...fixed(f1, 2)],
  ]);
}

function headTable({ model, mask, words }: Analysis, error: ErrorAnalysis): string {
  const leaders = (grid: number[][], layer: number): string =>
    leadingHeads(grid[layer], layer + 1, mask).join("≈") || "none";
  return table([
    ["gain", ...tabulate(model.heads, (head) => `head ${head + 1}`), "Robustness", "Influential", "looks at"],
    ...error.gain.map((values, layer) => {
      const attention = error.attention[layer];
      return [
        `layer ${layer + 1}`,
        ...fixed(values, 3),
        leaders(error.robustness, layer),
        leaders(error.influence, layer),
        attention ? quoted(words[attention.indexOf(Math.max(...attention))].text) : "",
      ];
    }),
  ]);
}

function errorReport(analysis: Analysis, error: ErrorAnalysis, index: number): string[] {
  const unmasked = analysis.unmasked?.errors[index];
  const probe = fittingProbe(analysis, error);
  const last = analysis.model.layers;
  return [
    [`Word ${error.word + 1}: ${errorName(error)}`, errorCaveat(analysis, error)].filter(Boolean).join("\n"),
    ...(probe ? [probeReading(analysis, error, probe)] : []),
    distanceReading(error, unmasked) + (analysis.model.finalNorm ? ` State ${last} follows the final norm.` : ""),
    table([
      stateHeader(analysis, "state"),
      ["distance", ...fixed(error.distance, 3)],
      ...(unmasked ? [["unmasked", ...fixed(unmasked.distance, 3)]] : []),
    ]),
    headReading(error, "gain", analysis.mask),
    headTable(analysis, error),
    attentionReading(analysis, error, attentionOf(error, robustnessHeadsOf(error)), "The Robustness Heads"),
  ];
}

export function analysisReport(analysis: Analysis): string {
  const { model, clean, noisy, mask, maskBoth, errors, hints } = analysis;
  const languages = `${languageName(model.source)} to ${languageName(model.target)}`;
  const probes = new Set(
    errors.length > 0 ? errors.map((error) => fittingProbe(analysis, error)) : Object.keys(analysis.probes),
  );
  return [
    [
      `Model  ${model.id} (${model.precision}), ${languages}`,
      `Clean  ${clean}`,
      `Noisy  ${noisy}`,
      ...(mask.length > 0 ? [`Mask   ${formatMask(mask)}${maskBoth ? ", in both sentences" : ""}`] : []),
    ].join("\n"),
    ...hints,
    ...[...probes].map((type) =>
      type ? probeTable(analysis, type as ProbeType) : `No probes are trained for ${languages}.`,
    ),
    ...errors.flatMap((error, index) => errorReport(analysis, error, index)),
  ].join("\n\n");
}
