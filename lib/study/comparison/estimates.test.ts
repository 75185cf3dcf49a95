import { expect, it } from "vitest";
import { mean, tabulate } from "../../base/arrays.ts";
import { seededRandom } from "../../base/random.ts";
import { panelValue } from "../../figures/values.ts";
import { emptyBlocks, placeOf, tallyBlock } from "../sums/sentence-blocks.ts";
import { compareStudies } from "./comparison.ts";
import { END, HALFWAY, overDepth } from "./depth.ts";
import { modelCurvesFigure, modelDifferenceFigure, modelOverviewFigure, modelProbeFigure } from "./figures.ts";
import { pairReading, unpairedNote } from "./readings.ts";

/** A model whose word closes `closed(sentence, depth)` of its gap, and whose controls close none. */
function studyOf(id, layers, closed, { sentences = tabulate(200, (index) => index + 1), seed = 1 } = {}) {
  const byBlock = emptyBlocks(layers);
  for (const sentence of sentences) {
    const distance = tabulate(layers + 1, (state) => 1 - closed(sentence, state / layers));
    const place = sentences.length === 200 && seed === 1 ? PLACES[sentence] : placeOf(sentence, [sentence, seed]);
    tallyBlock(byBlock, place, { distance, control: distance.map(() => 1) });
  }
  return {
    ...{
      model: { id, layers, revision: "", source: "en", target: "none" },
      corpus: { sha256: "" },
      settings: { seed, mask: [] },
    },
    ...{ sentences: sentences.length, skipped: { count: 200 - sentences.length } },
    results: { prep: { kind: "replaced", origin: "errata", byBlock } },
  };
}
const PLACES = tabulate(201, (sentence) => placeOf(sentence, [sentence, 1]));
const pairOf = (a, b) => compareStudies([a, b]).pairs[0];
const width = ({ interval: [low, high] }) => high - low;

const draws = (...keys) => tabulate(201, seededRandom(...keys));
/** Sentences differ far more than the models do. */
const EASE = draws("ease");

it("reads a curve between its states, and nowhere that it has no value", () => {
  const curve = overDepth([null, 0.2, 0.6, 0.3]);
  expect([curve[7], curve[8], curve[END]]).toEqual([null, 0.2, 0.3]);
  expect(curve[HALFWAY]).toBeCloseTo(0.4);
});

it("finds no difference between models of 6 and 30 layers that do the same at each relative depth", () => {
  const closed = (sentence, depth) => depth * EASE[sentence];
  const pair = pairOf(studyOf("a", 6, closed), studyOf("b", 30, closed));
  for (const { value } of pair.differences[0].beyond.difference.points) expect(value).toBeCloseTo(0, 10);
  expect(pairReading(pair)).toMatch(/^No, they repair about as much.*over no stretch/);
});

it("has paired intervals that miss a true difference one time in twenty", () => {
  const misses = tabulate(400, (run) => {
    const [a, b] = [0.03, 0].map((lead, side) => {
      const own = draws(run, side);
      return studyOf(String(side), 1, (sentence, depth) => depth * (0.7 * EASE[sentence] + 0.2 * own[sentence] + lead));
    });
    const [low, high] = pairOf(a, b).differences[0].beyond.difference.points[END].interval;
    return Number(low > 0.03 || high < 0.03);
  });
  expect(mean(misses)).toBeGreaterThan(0.025);
  expect(mean(misses)).toBeLessThan(0.08);
});

it("names the model that leads, and the depths at which it does", () => {
  const early = studyOf("early", 12, (sentence, depth) => Math.min(1, 2 * depth) * 0.6 * EASE[sentence]);
  const late = studyOf("late", 6, (sentence, depth) => Math.max(0, 2 * depth - 1) * EASE[sentence]);
  expect(pairReading(pairOf(early, late))).toMatch(
    /^No, late repairs more.*early repairs more from (17|21)% to 7\d% of the depth, and late repairs more from 88% to 100%/,
  );
  expect(pairReading(pairOf(late, early))).toMatch(/^Yes, late repairs more/);
});

it("gives a repair in points in the reading, the table and the curves, and calls a peak a peak", () => {
  const fading = studyOf("a", 2, (_, depth) => [0, 0.4, 0.25][2 * depth]);
  const comparison = compareStudies([fading, studyOf("b", 2, (_, depth) => 0.05 * depth)]);
  const table = modelOverviewFigure(comparison, comparison.pairs[0]);
  expect(table.reading).toContain("close 25 points of the gap in a and 5 in b, a difference of 20");
  const printed = table.panels.map((panel) =>
    [panel.cells[0], panel.cells[0].against].map(({ value }) => panelValue(panel, value)),
  );
  expect(printed.slice(1)).toEqual([
    ["25", "5"],
    ["0.75", "0.95"],
  ]);
  const [curves, difference] = [modelCurvesFigure, modelDifferenceFigure].map((draw) =>
    draw(comparison, comparison.errors[0], "beyond"),
  );
  expect(curves.reading).toContain("25 points in a (after a peak of 40 at 50% of the depth) and 5 points in b");
  expect([curves, difference].map(({ series }) => Math.round(series[0].values[END]))).toEqual([25, 20]);
});

it("names the types whose probes it averages, which need not be all that replace a word", () => {
  const studies = ["a", "b"].map((id) => {
    const {
      results: { prep },
      ...study
    } = studyOf(id, 1, () => 0);
    const probed = { ...prep, probeF1: [0.5, 0.8] };
    return { ...study, probeQuality: {}, results: { article: probed, prep: probed, typo: { ...prep, probeF1: null } } };
  });
  const comparison = compareStudies(studies);
  expect(modelProbeFigure(comparison, comparison.errors[0]).reading).toMatch(
    /^Averaged over article and preposition errors.*Only those types/,
  );
});

it("calls no lead a repair where the leader does no more than its controls", () => {
  const [still, drifting] = [0, -0.4].map((end) =>
    studyOf(String(end), 6, (sentence, depth) => end * depth * EASE[sentence]),
  );
  expect(pairReading(pairOf(still, drifting))).toMatch(/^No, neither goes clearly beyond its controls/);
});

it("names a lead that only the last layer has, and says why the earlier difference is none", () => {
  const [slow, drifting] = [0.102, -0.3].map((end) => studyOf(String(end), 6, (_, depth) => end * depth));
  expect(pairReading(pairOf(slow, drifting))).toMatch(
    /^Yes.*repairs more at 100% of the depth. At other depths where they differ/,
  );
});

it.each([
  [{ seed: 2 }, "different seeds"],
  [{ sentences: tabulate(199, (index) => index + 1) }, "one model skipped sentences"],
])("does not pair studies of other errors, and says why (%#)", (options, cause) => {
  const closed = (share) => (sentence, depth) => share * depth * EASE[sentence];
  const first = studyOf("a", 6, closed(1));
  const [paired, unpaired] = [{}, options].map((own) => pairOf(first, studyOf("b", 8, closed(0.9), own)));
  expect(unpairedNote(paired)).toContain("are paired");
  expect(unpairedNote(unpaired)).toMatch(new RegExp(`unpaired, since .*${cause}`));
  const [narrow, wide] = [paired, unpaired].map(({ differences }) =>
    width(differences[0].beyond.difference.points[END]),
  );
  expect(wide).toBeGreaterThan(5 * narrow);
});
