import { expect, it } from "vitest";
import { layerSteps } from "../../lib/sentence/figures/axes.ts";
import { standaloneFigure } from "./standalone.tsx";

const common = {
  id: "x",
  title: "Title",
  reading: "A <reading>.",
  context: ["Mask: none"],
  steps: layerSteps(2),
  digits: 2,
  legend: [],
};
const notes = [{ label: "test F1", name: "F1", values: ["0.50", "0.75"] }];

const FIGURES = {
  heatmap: {
    ...common,
    notes,
    kind: "heatmap",
    columns: [{ label: "one" }, { label: "two", divided: true, emphasis: "noisy" }],
    cells: [
      [{ value: 0.5, ghost: 1, marks: ["robustness", "influential"] }, null],
      [{ value: -0.25 }, { value: 0, marks: ["masked"] }],
    ],
    scale: { name: "gain", max: 1, ink: "clean", negativeInk: "noisy" },
  },
  lines: {
    ...common,
    notes: [],
    kind: "lines",
    stepsName: "layer",
    valueName: "distance",
    domain: [0, 1],
    series: [{ name: "curve", ink: "noisy", dash: "solid", values: [0.9, 0.2] }],
    bands: [
      {
        name: "band",
        ink: "muted",
        ranges: [
          [0.5, 1],
          [0, 0.5],
        ],
      },
    ],
    lastStepNote: "final norm",
  },
};

it.each(Object.keys(FIGURES))("draws %s as before", async (name) => {
  const normalised = standaloneFigure(FIGURES[name])
    .svg.replace(/\d+\.\d{3,}/g, (value) => Number(value).toFixed(2))
    .replaceAll("><", ">\n<");
  await expect(normalised).toMatchFileSnapshot(`../../fixtures/drawings/${name}.svg`);
});
