import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseExperiment, resultOf } from "../experiment-file.ts";
import { byShareFigure, byStepFigure, reliabilityFigure } from "./charts.ts";
import { sliceOf } from "./experiment.ts";
import { readMeasure, saysSomething } from "./reading.ts";

const open = (path) => parseExperiment(JSON.parse(readFileSync(path, "utf8")));

it("draws each type's change from the clean run, and its highest share by time step", () => {
  const sweep = open("fixtures/stored/experiment-v1/sweep.json");
  const slice = sliceOf(sweep, { test: "ntrex", beams: 1 });
  const phrases = sweep.conditions.filter(({ type }) => type === "phrase");
  const { steps, series } = byShareFigure(slice, "bleu", "");
  expect(steps.map(({ label }) => label)).toEqual(["0%", "50%", "100%"]);
  expect(series[1].values).toEqual([0, ...phrases.map((one) => resultOf(one, "ntrex", 1).differences.bleu.value)]);
  const drawn = sweep.conditions.filter(({ share }) => share !== 0.5);
  expect(byStepFigure(slice, "own").series.map(({ name, values }) => [name, values[0]])).toEqual(
    drawn.map((one) => [one.name, resultOf(one, "ntrex", 1).byStep.own[0].value]),
  );
  const [clean, ...others] = byStepFigure(slice, "own").series.map(({ values }) => values[3]);
  const changes = byStepFigure(slice, "own", true).series.map(({ values }) => values[3]);
  expect(changes).toEqual(others.map((value) => value - clean));
});

it("holds each bin's accuracy against its middle", () => {
  const { series } = reliabilityFigure(sliceOf(open("public/experiments/comparison.json"), {}));
  expect(series).toHaveLength(4);
  expect([series[3].values[0], series[3].values[19]]).toEqual([2.5, 97.5]);
});

it("names a difference only if its interval leaves out 0", () => {
  const experiment = open("fixtures/stored/experiment-v1/experiment.json");
  const readWith = (low) => {
    experiment.conditions[1].results[0].differences.bleu = { value: 1, low, high: 2 - low };
    return readMeasure(sliceOf(experiment, {}), "bleu");
  };
  expect(readWith(-0.2)).toContain("Every difference from that is within the noise.");
  expect(saysSomething(sliceOf(experiment, {}), ["bleu"])).toBe(false);
  expect(readWith(0.2)).toContain("+1.0 (0.2 to 1.8), for DIV-FACTORIZED.");
  expect(readWith(0.02)).toContain("+1.00 (0.02 to 1.98)");
  expect(saysSomething(sliceOf(experiment, {}), ["bleu"])).toBe(true);
});
