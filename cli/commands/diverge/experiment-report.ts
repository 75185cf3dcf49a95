import {
  type Experiment,
  type ExperimentResult,
  resultOf,
} from "../../../lib/divergence/experiment/experiment-file.ts";
import {
  digitsOf,
  type Measure,
  MEASURE_NAMES,
  MEASURES,
  unitOf,
} from "../../../lib/divergence/experiment/measures.ts";
import {
  describeTest,
  describeTraining,
  differenceText,
  isClear,
  rangeText,
} from "../../../lib/divergence/experiment/wording.ts";
import { table } from "../../shared/table.ts";

function measureRow(measure: Measure, { measures, differences }: ExperimentResult): string[] {
  const [estimate, difference, digits] = [measures[measure], differences?.[measure], digitsOf(measure)];
  return [
    `${MEASURE_NAMES[measure]}${unitOf(measure) && ", %"}`,
    ...(estimate ? [estimate.value.toFixed(digits), rangeText(estimate, digits)] : ["none", ""]),
    ...(difference ? [differenceText(difference, digits), isClear(difference) ? "" : "within the noise"] : []),
  ];
}

/** The first test set at the widest beam, and degeneration at every beam size. The file has the rest. */
export function experimentReport(experiment: Experiment): string {
  const { tests, beams: sizes, conditions, baseline } = experiment;
  const [test, beams] = [tests[0].name, Math.max(...sizes)];
  const tables = conditions.map((condition) => {
    const result = resultOf(condition, test, beams);
    const narrower = sizes
      .filter((size) => size !== beams)
      .map((size) =>
        measureRow("degeneration", resultOf(condition, test, size)).with(0, `degeneration at beam ${size}, %`),
      );
    const header = [condition.name, "", "interval", ...(result.differences ? [`less ${baseline}`, ""] : [])];
    return table([header, ...MEASURES.map((measure) => measureRow(measure, result)), ...narrower]);
  });
  const about = [...describeTraining(experiment), describeTest(experiment, test, beams)].join("\n");
  return `${[about, ...tables].join("\n\n")}\n`;
}
