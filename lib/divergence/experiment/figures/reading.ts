import { counted } from "../../../base/format.ts";
import { digitsOf, type Measure, MEASURE_NAMES, unitOf } from "../measures.ts";
import { differenceText, isClear, rangeText } from "../wording.ts";
import { isCompared, resultIn, type Slice } from "./experiment.ts";

/** Whether any difference in these measures is beyond the noise. With nothing to compare, the values are the result. */
export function saysSomething(slice: Slice, measures: readonly Measure[]): boolean {
  if (!isCompared(slice.experiment)) return true;
  return slice.experiment.conditions.some((condition) => {
    const { differences } = resultIn(slice, condition);
    return measures.some((measure) => differences?.[measure] && isClear(differences[measure]));
  });
}

/** The baseline's value, and the largest difference from it that is not noise. */
export function readMeasure(slice: Slice, measure: Measure): string {
  const { conditions, baseline, kind } = slice.experiment;
  const [name, digits] = [MEASURE_NAMES[measure], digitsOf(measure)];
  const first = conditions.find((condition) => condition.name === baseline) ?? conditions[0];
  const own = resultIn(slice, first).measures[measure];
  if (!own) return `There is too little to measure ${name} on.`;
  const start = `${kind === "sweep" ? "With" : "For"} ${first.name}, ${name} is ${own.value.toFixed(digits)}${unitOf(measure)}`;

  const others = conditions.flatMap((condition) => {
    const difference = resultIn(slice, condition).differences?.[measure];
    return difference ? { name: condition.name, difference } : [];
  });
  if (others.length === 0) return `${start} (${rangeText(own, digits)}).`;
  const clear = others.filter(({ difference }) => isClear(difference));
  const [largest] = clear.toSorted((a, b) => Math.abs(b.difference.value) - Math.abs(a.difference.value));
  if (!largest) return `${start}. Every difference from that is within the noise.`;
  const share = `Of ${counted(others.length, "difference")}, ${clear.length} ${clear.length > 1 ? "are" : "is"} beyond the noise`;
  const lead = clear.length > 1 ? "; the largest is" : ":";
  return `${start}. ${share}${lead} ${differenceText(largest.difference, digits)}, for ${largest.name}.`;
}
