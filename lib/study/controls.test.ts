import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { mean, sum } from "../base/arrays.ts";
import { readCorpus } from "../corpus/read.ts";
import { PAPER_RUNS } from "../paper/curves.ts";
import { SentenceAnalyzer } from "../sentence/analyzer.ts";
import { openSetup } from "../sentence/node/open.ts";
import { studyAgreementFigure, studyDistanceFigure } from "./figures/curves.ts";
import { repairVerdict } from "./readings.ts";
import { runStudy } from "./run.ts";
import { hasStandardised, showStudy } from "./shown.ts";
import { parseStudy } from "./study-file.ts";

let setup;
beforeAll(async () => {
  setup = await openSetup({ probes: false });
});

function studyOf(text) {
  async function* entries() {
    yield* (await readCorpus({ name: "a.tsv", bytes: () => new Blob([text]).stream() })).entries();
  }
  return runStudy(setup, { name: "a.tsv", sha256: "", entries });
}
const table = (rows) => ["clean\tnoisy\tcontrol", ...rows.map((row) => row.join("\t"))].join("\n");
const figureOf = (study, group, { form = "word", published = false, paper = [] } = {}) =>
  studyDistanceFigure({ studies: [showStudy(study, published)], paper, group }, form);

// Of none of our types, and with no controls of ours.
const CONJUNCTIONS = [
  ["I left because it rained.", "I left despite it rained.", "when"],
  ["She sang while he cooked.", "She sang during he cooked.", "and"],
  ["We wait until they come.", "We wait meanwhile they come.", "We wait unless they come."],
];

it("pairs each error with its table's control, given as a word or as a sentence", async () => {
  const study = await studyOf(table(CONJUNCTIONS));
  const errors = [];
  for (const [[clean, noisy], control] of CONJUNCTIONS.map((row, index) => [row, ["when", "and", "unless"][index]])) {
    errors.push((await new SentenceAnalyzer(setup).analyze({ clean, noisy, control })).errors[0]);
  }
  const curves = errors.map(({ standardised, controls }) => [standardised.distance, controls.at(-1).distance]);
  const { control, paired } = study.results.other.standardised;
  expect(control.meanWord[6]).toBeCloseTo(mean(curves.map(([, other]) => other[6])), 4);
  expect(paired.gap[6]).toBeCloseTo(mean(curves.map(([own, other]) => other[6] - own[6])), 4);
  const weighed = curves.map(([own, other]) => own[0] * (other[6] / other[0] - own[6] / own[0]));
  expect(paired.beyond[6]).toBeCloseTo(sum(weighed) / sum(curves.map(([own]) => own[0])), 4);
  expect(paired.specificGain[1][5]).toBeCloseTo(mean(errors.map((error) => error.standardised.specificGain[1][5])), 4);
});

it.each([
  [0.3, [0.2, 0.4], /^Repaired, if they are errors/],
  [0.36, [-0.11, 0.83], /^Too few to tell/],
  [0.01, [-0.03, 0.05], /^Context alone does about as much: they close 1 point more/],
  [-0.27, [-0.3, -0.24], /^Not repaired: they close 27 points less .* 24 to 30/],
])("judges a lead of %d over the controls by its interval %j", (beyond, interval, verdict) => {
  expect(repairVerdict({ control: {}, paired: { beyond: [beyond], beyondInterval: [interval] } })).toMatch(verdict);
});

it("takes no error for its own control, and calls nothing repaired that has none", async () => {
  const [clean, noisy] = CONJUNCTIONS[1];
  const { skipped } = await studyOf(table([CONJUNCTIONS[0], [clean, noisy, noisy]]));
  expect(skipped.first).toEqual([{ line: 3, reason: "its control is the error itself" }]);
  const without = await studyOf(table(CONJUNCTIONS.map(([clean, noisy]) => [clean, noisy, ""])));
  expect(figureOf(without, "other").reading).toContain("cannot be called a repair");
});

it("lists a row whose control fits no error", async () => {
  const { skipped } = await studyOf(table([CONJUNCTIONS[0], ["They are happy.", "They is happy.", "They are glad."]]));
  expect(skipped.first).toEqual([{ line: 3, reason: expect.stringContaining("its control is neither") }]);
});

it("leaves out and counts the words that the model reads as <unk>", async () => {
  const unreadable = ["We saw a 猫 today.", "We saw a 犬 today.", ""];
  const study = await studyOf(table([CONJUNCTIONS[0], unreadable]));
  expect([study.unknownWords, study.results.other.n]).toEqual([1, 1]);
  await expect(studyOf(table([unreadable]))).rejects.toThrow("<unk>");
});

it("says when opposite errors cancel in the pooled distance, and only then", async () => {
  const balanced = await studyOf(readFileSync("fixtures/faults/balanced.tsv", "utf8"));
  const [group] = Object.keys(balanced.results);
  expect(figureOf(balanced, group, { form: "published", published: true }).reading).toContain("cancel");
  expect(figureOf(await studyOf(table(CONJUNCTIONS)), "other", { form: "published" }).reading).not.toContain("cancel");
});

it("shows a study of the first release as published, whatever is asked", () => {
  const stored = parseStudy(JSON.parse(readFileSync("fixtures/stored/study-v1.json", "utf8")));
  expect([hasStandardised(stored), showStudy(stored, false).published]).toEqual([false, true]);
});

it("draws the paper's curves only against its own measures, says why not, and makes no two alike", async () => {
  const study = await studyOf(table([["It depends on you.", "It depends of you.", ""]]));
  const drawn = ({ series }) => series.filter(({ name }) => name.startsWith("paper"));
  const standardised = figureOf(study, "prep", { paper: PAPER_RUNS });
  expect(drawn(standardised)).toEqual([]);
  expect(standardised.reading).toContain("need “As published” and the pooled form");
  const overlay = { studies: [showStudy(study, false)], paper: PAPER_RUNS, group: "prep" };
  expect(studyAgreementFigure(overlay).reading).toContain("need “As published”");
  const { series } = figureOf(study, "prep", { paper: PAPER_RUNS, form: "published", published: true });
  expect(series.length).toBeGreaterThan(10);
  expect(new Set(series.map(({ ink, dash, round }) => `${ink} ${dash} ${round % 7}`)).size).toBe(series.length);
});
