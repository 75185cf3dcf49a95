import { median } from "d3";
import { table } from "../cli/shared/table.ts";
import { spread } from "../lib/base/timing.ts";

export interface Measure {
  name: string;
  /** One a round, or a single figure. */
  values: readonly number[];
  /** 2 if left out. */
  digits?: number;
  /** Targets for the median. */
  atMost?: number;
  atLeast?: number;
}

function misses({ values, atMost = Infinity, atLeast = -Infinity }: Measure): boolean {
  const middle = median(values) ?? NaN;
  return !(middle <= atMost && middle >= atLeast);
}

function cells(measure: Measure): string[] {
  const { name, values, digits = 2, atMost, atLeast } = measure;
  const target = atMost === undefined ? atLeast !== undefined && `at least ${atLeast}` : `at most ${atMost}`;
  return [
    name,
    values.length === 1 ? values[0].toFixed(digits) : spread(values, digits),
    target ? `${misses(measure) ? "MISSES" : "meets"} ${target}` : "",
  ];
}

/** Prints medians with their quartiles. A missed target makes the process fail when it ends. */
export function report(measures: readonly Measure[]): void {
  console.log(table(measures.map(cells)));
  if (measures.some(misses)) process.exitCode = 1;
}
