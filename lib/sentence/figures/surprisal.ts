import { quoted, signed } from "../../base/format.ts";
import type { LineChart, Series } from "../../figures/figure.ts";
import type { Analysis, ErrorAnalysis } from "../analysis.ts";
import { excessAt, type Surprisal, surprisalReading, unmaskedSurprisal, wordPairs } from "../surprise.ts";
import { roundMax } from "./axes.ts";
import { pairContext } from "./sentence.ts";

export const SURPRISAL_TITLE = "Is the model surprised?";

/** So that an unsurprising sentence looks so. */
const LEAST_TOP = 10;
const NO_WORD = "‸";

/** The analysis must be of a decoder-only model. Its steps are `wordPairs`. */
export function surprisalFigure(analysis: Analysis, error?: ErrorAnalysis): LineChart {
  const { words, cleanWords, maskBoth } = analysis;
  const unmasked = unmaskedSurprisal(analysis)!;
  const masked = analysis.unmasked && analysis.surprisal!;
  const pairs = wordPairs(analysis);
  const ofNoisy = <T>(values: T[]): (T | null)[] => pairs.map(({ word }) => (word === null ? null : values[word]));
  const ofClean = <T>(values: T[]): (T | null)[] =>
    pairs.map(({ cleanWord }) => (cleanWord === null ? null : values[cleanWord]));
  const [noisyTexts, cleanTexts] = [ofNoisy(words), ofClean(cleanWords)].map((side) => side.map((word) => word?.text));
  const series: Series[] = [
    // Its points are squares, whose corners show where the noisy sentence's lie on them.
    { name: "clean", ink: "clean", dash: "solid", round: 1, values: ofClean(unmasked.clean) },
    { name: "noisy", ink: "noisy", dash: masked ? "dashed" : "solid", values: ofNoisy(unmasked.noisy) },
  ];
  if (masked) series.push({ name: "noisy, masked", ink: "masked", dash: "solid", values: ofNoisy(masked.noisy) });
  if (masked && maskBoth)
    series.push({ name: "clean, masked", ink: "masked", dash: "dotted", values: ofClean(masked.clean) });
  const replaced = cleanTexts.map((text, step) => (text === noisyTexts[step] ? "" : (text ?? NO_WORD)));
  const excesses = (surprisal: Surprisal): string[] => pairs.map((pair) => signed(excessAt(surprisal, pair), 1));
  return {
    kind: "lines",
    id: "surprisal",
    title: SURPRISAL_TITLE,
    reading: surprisalReading(analysis),
    context: pairContext(analysis, error),
    steps: noisyTexts.map((text, step) => ({
      label: text ?? NO_WORD,
      name: text ? quoted(text) : `The missing ${quoted(cleanTexts[step]!)}`,
    })),
    stepsName: "word",
    valueName: "surprisal, nats",
    downward: false,
    spelt: true,
    focus: error && pairs.findIndex(({ word }) => word === error.word),
    // A mask widens the axis only if it must.
    domain: [0, roundMax([LEAST_TOP, ...series.flatMap(({ values }) => values)])],
    digits: 2,
    series,
    bands: [],
    notes: [
      {
        label: replaced.some(Boolean) ? "clean word" : "",
        name: "in the clean sentence",
        ink: "clean",
        values: replaced,
      },
      {
        label: "noisy − clean",
        name: `noisy − clean${masked ? ", unmasked" : ""}`,
        ink: masked ? "noisy" : "muted",
        values: excesses(unmasked),
      },
      ...(masked
        ? [
            {
              label: "with the mask",
              name: "noisy − clean, with the mask",
              ink: "masked",
              values: excesses(masked),
            } as const,
          ]
        : []),
    ],
    legend: [],
  };
}
