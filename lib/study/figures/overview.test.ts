import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { mapValues } from "../../base/arrays.ts";
import { describe as describePlace, figureTable } from "../../figures/values.ts";
import { repairVerdict } from "../readings.ts";
import { showStudy } from "../shown.ts";
import { parseStudy, type Study } from "../study-file.ts";
import { overviewFigure, overviewLacks } from "./overview.ts";

const TRACED = parseStudy(JSON.parse(readFileSync("public/studies/t5-small/en-de.tracing.json", "utf8")));
const withResults = (change): Study => ({ ...TRACED, results: mapValues(TRACED.results, change) });
const EARLIER = withResults((result) => ({ ...result, outcomes: undefined }));

const mean = (value: number, reach = 0.02) => ({ value, interval: [value - reach, value + reach] });
const atLast = (first, last) => [...Array(6).fill(first), last];

/** Against false alarms of 5%, controls that close 20%, and a control's damage of 4 nats. */
function outcome({ flagged = 0.5, closed = 0.5, damage = 1, reach = 0.02 } = {}) {
  return {
    n: 40,
    flagged: { n: 40, share: atLast(0.99, flagged), interval: atLast([0.98, 1], mean(flagged, reach).interval) },
    paired: { n: 30, closed: mean(closed, reach), controlClosed: mean(0.2), beyond: mean(closed - 0.2, reach) },
    damage: {
      n: 40,
      mean: mean(9),
      paired: { n: 30, error: mean(damage, reach), control: mean(4), gap: mean(4 - damage, 4 * reach) },
    },
  };
}

function studyOf(groups: Record<string, object>): Study {
  const calibrated = { falseAlarms: atLast(0, 0.05), falseAlarmsInterval: atLast([0, 0], [0.04, 0.06]) };
  const results = mapValues(groups, ({ kind = "replaced", ...outcomes }) => ({
    ...TRACED.results.article,
    ...{ kind, calibrated, outcomes: { all: outcome(), sure: null, possible: null, ...outcomes } },
  }));
  return { ...TRACED, results };
}

const answers = (study: Study, errors?) =>
  overviewFigure(study, errors).panels.map(({ cells }) => cells.map((cell) => cell.answer ?? cell));

it("says yes to a sure lead of the margin, no to a small one however sure, and unclear to too few errors", () => {
  const study = studyOf({
    article: {},
    typo: { all: outcome({ flagged: 0.12, closed: 0.27, damage: 3.8 }) },
    prep: { all: outcome({ flagged: 0.2, closed: 0.35, damage: 3.5, reach: 0.2 }) },
  });
  expect(answers(study)).toEqual(Array(3).fill(["yes", "no", "unclear"]));
  const rest = ", but not typos; preposition errors are too few to tell.";
  expect(overviewFigure(study).reading).toBe(
    `It notices article errors (50% of the time)${rest} It repairs article errors (50% of the way)${rest} ` +
      `It survives article errors better than a change of meaning${rest} ` +
      "The damage runs from 1.0 nats for article errors to 3.8 for typos.",
  );
});

it.each([
  [4, 5, "It survives a, b, c and d errors better than a change of meaning, but not the other 5 types."],
  [5, 4, "It survives 5 of the 9 types better than a change of meaning, but not f, g, h or i errors."],
  [5, 5, "It survives 5 of the 10 types better than a change of meaning."],
])("names the fewer of %i types that are survived and %i that are not", (yes, no, reading) => {
  const groups = [..."abcdefghij".slice(0, yes + no)].map((name, row) => [
    name,
    { all: outcome({ damage: row < yes ? 1 : 6 }) },
  ]);
  expect(overviewFigure(studyOf(Object.fromEntries(groups))).reading).toContain(reading);
});

it("says no when nothing does better than its control", () => {
  const all = outcome({ flagged: 0.05, closed: -0.1, damage: 6 });
  const { reading, panels } = overviewFigure(studyOf({ article: { all }, prep: { all } }));
  for (const verb of ["notice", "repair", "survive"]) {
    expect(reading).toContain(`It does not ${verb} article or preposition errors`);
  }
  expect(panels[1].domain).toEqual([-0.25, 1]);
});

it("gives no answer from a handful of errors, however clear their lead", () => {
  const all = JSON.parse(JSON.stringify(outcome()), (key, value) => (key === "n" ? 3 : value));
  expect(answers(studyOf({ article: { all } })).flat()).toEqual(Array(3).fill("unclear"));
});

it("never calls a missing, extra or moved word repaired, whatever its numbers", () => {
  const study = studyOf({ missing: { kind: "missing" }, extra: { kind: "extra" }, order: { kind: "moved" } });
  expect(answers(study)[1]).toEqual(Array(3).fill("no gap to close"));
  expect(overviewFigure(study).reading).toContain("None can be called repaired");
});

it("draws the chosen errors on an axis that holds still", () => {
  const study = studyOf({ article: { sure: outcome({ closed: 0.21, damage: 11 }) }, prep: {} });
  expect(answers(study, "sure")[1]).toEqual(["no", "no sure errors"]);
  expect(overviewFigure(study, "sure").panels[2].domain).toEqual([0, 15]);
  expect(overviewFigure(study, "all").panels[2].domain).toEqual([0, 15]);
  expect(overviewFigure(study, "possible").reading).toBe("This study has no possible errors.");
});

it("sets against the controls only the errors that have one, in the tooltip and the table", () => {
  const figure = overviewFigure(studyOf({ article: {} }));
  expect(describePlace(figure, 0, 0).lines).toContainEqual(["Survived: yes, N = 30", "1.00 (0.98 to 1.02)"]);
  const [header, ...rows] = figureTable(figure);
  expect(rows[2].slice(4)).toEqual([30, 1, 0.98, 1.02, "controls", 4, 3.98, 4.02]);
  expect(header).toHaveLength(rows[2].length);
});

it("draws an earlier release's study from its other fields, with the distance chart's verdict", () => {
  const { panels, context } = overviewFigure(EARLIER, "sure");
  Object.values(EARLIER.results).forEach(({ calibrated, standardised, traced }, row) => {
    const [notice, repair, survival] = panels.map(({ cells }) => cells[row]);
    expect(notice.value).toBe(calibrated.recall[6]);
    expect(repair.value).toBeCloseTo(1 - standardised.distance.meanWord[6] / standardised.distance.meanWord[0]);
    expect(repair.answer === "yes").toBe(repairVerdict(standardised).startsWith("Repaired"));
    expect(survival.against.value - survival.value).toBeCloseTo(traced.control.gap.value);
  });
  expect(context.join(" ")).toMatch(/all errors.*does not tell sure errors from possible ones/);
  expect(overviewFigure(showStudy(EARLIER, true)).panels).toEqual(panels);
});

it("takes no distance as published for a repair", () => {
  const none = { outcomes: undefined, standardised: undefined, calibrated: undefined, traced: undefined };
  const first = withResults((result) => ({ ...result, ...none }));
  expect(answers(first).map(([cell]) => cell)).toEqual(["not calibrated", "not measured", "not measured"]);
  expect(overviewLacks(first)[0]).toContain("neither calibrated probes nor the standardised distance");
});

it("says how many of a corpus's many types it leaves out", () => {
  const study = studyOf(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`type ${index}`, {}])));
  expect(overviewFigure(study).steps).toHaveLength(24);
  expect(overviewLacks(study)).toEqual(["It leaves out the corpus’s 6 smallest types."]);
});
