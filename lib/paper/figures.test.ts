import { expect, it } from "vitest";
import base from "../../public/studies/t5-small/en-de.default.json";
import { differenceMap, readHeadDifference } from "../sentence/figures/difference.ts";
import { comparedProbeFigure } from "../sentence/figures/sentence-compared.ts";
import { FIRST_EXAMPLE } from "../site/stores/sentence/first-example.ts";
import { studyHeadFigure } from "../study/figures/maps.ts";
import { comparedCostFigure } from "./figures.ts";

const ID = "t5-small~noise-prep";
const tuned = structuredClone(base);
tuned.model.id = ID;
tuned.results.prep.heads.gain[2][4] += 0.5;
tuned.robustness.rows = tuned.robustness.rows.filter(({ source }) => source === "prep");

it("draws two head grids on one scale, and finds where they differ", () => {
  const maps = [tuned, base].map((study) => studyHeadFigure(study, "prep", "gain"));
  const { sides, cells, reading } = differenceMap(maps, [ID, "t5-small"], readHeadDifference);
  expect(sides.map(({ scale }) => scale.max)).toEqual([0.6, 0.6]);
  expect(cells.flat().filter(({ value }) => value !== 0)).toMatchObject([{ value: expect.closeTo(0.5) }]);
  expect(reading).toMatch(/layer 3, head 5: 0\.5\d+ in Noise-Finetuned/);
});

it("sets a variant's scores beside the paper's only on the errors that it was trained on", () => {
  const { steps, series } = comparedCostFigure([tuned, base], "article", "bleu");
  const scored = series.map(({ name, values }) => [name, steps.filter((_, step) => values[step] !== null).length]);
  expect(Object.fromEntries(scored)).toEqual({
    "Noise-Finetuned (preposition)": 1,
    Base: 3,
    "paper: OPUS-MT en-de, Noise-Finetuned": 1,
    "paper: OPUS-MT en-de": 3,
  });
});

it("compares probes only where both variants have them", () => {
  const [error] = FIRST_EXAMPLE.errors;
  const analysis = { ...FIRST_EXAMPLE, model: { ...FIRST_EXAMPLE.model, id: ID } };
  const against = (subject) => comparedProbeFigure([subject, { analysis: FIRST_EXAMPLE, error }], "article");
  expect(against({ analysis, error: { ...error, noticed: { article: 2 } } }).reading).toContain(
    "at layer 2, and Base does not",
  );
  expect(against({ analysis: { ...analysis, probes: {} }, error })).toBeNull();
});
