import { createReadStream, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { tabulate } from "../../base/arrays.ts";
import { corpusScores, sentenceStatistics, sumStatistics } from "../../metrics/scores.ts";
import { parseExperiment } from "./experiment-file.ts";
import { measureRuns } from "./measurement.ts";
import { readOutputs } from "./outputs.ts";
import { resultsOf } from "./results.ts";
import { pooled, tallyOutputs } from "./tally.ts";

const NAMES = { name: "a model", test: "news", language: "fr" };
const scored = (text, probabilities) => ({ text, tokens: text.split(" "), probabilities });
const output = (hypothesis, beams = 1) => ({
  version: 1,
  source: "",
  reference: scored("un chat dort ici", [0.2, 0.4, 0.6, 0.8]),
  hypotheses: [{ beams, ...hypothesis }],
});
const RIGHT = output(scored("un chat dort ici", [0.9, 0.9, 0.9, 0.9]));
const LOOPING = output(scored("un chat dort un chat dort", [0.9, 0.9, 0.9, 0.5, 0.5, 0.5]));
const OUTPUTS = tabulate(200, (index) => (index % 2 ? LOOPING : RIGHT));

const fileOf = (lines) => ({ name: "a.jsonl", bytes: () => new Blob([lines.join("\r\n")]).stream() });
const measureLines = (...runs) =>
  measureRuns(
    runs.map((lines, index) => ({ name: `run ${index + 1}`, outputs: readOutputs(fileOf(lines)) })),
    NAMES,
  );

it("gives the measures of a worked example", async () => {
  const experiment = await measureRuns([{ name: "run", outputs: OUTPUTS }], NAMES);
  const [{ measures, byStep, reliability }] = parseExperiment(JSON.parse(JSON.stringify(experiment))).conditions[0]
    .results;
  const statistics = OUTPUTS.map(({ hypotheses, reference }) => sentenceStatistics(hypotheses[0].text, reference.text));
  const expected = {
    bleu: corpusScores(sumStatistics(statistics)).bleu,
    meteor: 50 * (1 - 0.5 / 4 ** 3 + (3 / (0.9 * 4 + 0.1 * 6)) * (1 - 0.5 / 3 ** 3)),
    lengthRatio: 10 / 8,
    degeneration: 50,
    referenceConfidence: 50,
    confidence: 10 * (7 * 0.9 + 3 * 0.5),
    accuracy: 70,
    // The seven tokens at 0.9 are all correct, and the three at 0.5 all wrong.
    infEce: 10 * (7 * 0.1 + 3 * 0.5),
  };
  for (const [name, value] of Object.entries(expected)) expect(measures[name].value, name).toBeCloseTo(value, 3);
  expect(byStep.reference.map(({ value }) => value)).toEqual([20, 40, 60, 80]);
  expect(byStep.own.map(({ value }) => value)).toEqual([90, 90, 90, 70, 50, 50]);
  expect(reliability.flatMap(({ tokens, accuracy }, bin) => (tokens ? [[bin, tokens, accuracy.value]] : []))).toEqual([
    [10, 300, 0],
    [18, 700, 100],
  ]);
});

it("pools test sets by their sentences, and pairs a condition with its baseline", async () => {
  const tally = (outputs) => tallyOutputs(outputs, "a", "fr");
  const [mixed, right] = [await tally([RIGHT, LOOPING]), await tally([RIGHT, RIGHT])];
  const [{ measures }] = resultsOf("all", [pooled([mixed, await tally(tabulate(6, () => RIGHT))])]);
  expect(measures.degeneration.value).toBe(12.5);
  const [{ differences }] = resultsOf("a", [mixed], [right]);
  expect([differences.degeneration.value, differences.referenceConfidence]).toEqual([
    50,
    { value: 0, low: 0, high: 0 },
  ]);
});

it("leaves blank what empty translations cannot measure", async () => {
  const empty = output({ text: "", tokens: [], probabilities: [] });
  const { conditions } = await measureRuns([{ name: "run", outputs: [empty, empty] }], NAMES);
  expect(conditions[0].results[0].measures).toMatchObject({ bleu: { value: 0 }, confidence: null, infEce: null });
});

it("refuses bad outputs by line, and runs that cannot be compared", async () => {
  const [right, other] = [RIGHT, { ...RIGHT, reference: scored("non", [1]) }].map((one) => JSON.stringify(one));
  const refusals = [
    [[[right, "", right.slice(0, 30)]], "a.jsonl, line 3 is not JSON"],
    [[[right, JSON.stringify(output(scored("un chat", [1])))]], /line 2 .*each token needs one probability/],
    [[[right.replace("0.9", "-0.1")]], /line 1 .*probabilities/],
    [[[right.replace('"version":1', '"version":2')]], "format version 2"],
    [[[right, JSON.stringify(output(RIGHT.reference, 5))]], "sentence 2: its beam sizes are 5, not 1"],
    [[[right]], "has one sentence"],
    [
      [
        [right, right],
        [right, other],
      ],
      "run 2 and run 1 are not of the same test sentences",
    ],
  ];
  for (const [runs, cause] of refusals) await expect(measureLines(...runs)).rejects.toThrow(cause);
});

it("opens outputs and results of format 1", async () => {
  const stored = JSON.parse(readFileSync("fixtures/stored/experiment-v1/experiment.json", "utf8"));
  expect(parseExperiment(stored)).toEqual(stored);
  const name = "fixtures/stored/experiment-v1/outputs.jsonl";
  const measured = await measureRuns(
    [{ name, outputs: readOutputs({ name, bytes: () => createReadStream(name) }) }],
    NAMES,
  );
  const { measures } = stored.conditions.find(({ system }) => system === "div-factorized").results[0];
  expect(measured.conditions[0].results[0].measures).toEqual(measures);
});
