import { max, mean } from "d3";
import { counted } from "../../../base/format.ts";
import { type Axis, type Cloud, thinned } from "../../../figures/cloud.ts";
import type { Entry } from "./entry.ts";
import { type Measure, numberAt, type Numbers } from "./numbers.ts";

export interface RowCloud extends Cloud {
  title: string;
  reading: string;
  /** What is drawn against the last distance. */
  measure: Exclude<Measure, "distance">;
}

const ACROSS: Axis = { name: "last distance", max: 1 };

/** From all of a study's rows, so that it holds still under any filter. Without damage, the control takes its place. */
export function upAxis({ damage }: Numbers): Pick<RowCloud, "title" | "measure" | "up"> {
  const most = max(damage.data);
  if (most === undefined) {
    const up = { name: "the control’s last distance", max: 1 };
    return { title: "Distance against the control’s", measure: "control", up };
  }
  const up = { name: "damage, nats", max: Math.max(1, Math.ceil(most)), logarithmic: true };
  return { title: "Distance against damage", measure: "damage", up };
}

function read(
  selected: readonly Entry[],
  others: readonly Entry[],
  numbers: Numbers,
  measure: RowCloud["measure"],
): string {
  if (selected.length === 0) return "No error word is selected.";
  if ([selected, others].some((entries) => entries.some(({ kind }) => kind !== selected[0].kind)))
    return "These errors are of several kinds, and are measured at different words, so their distances have no one mean.";
  const meanOf = (entries: readonly Entry[], of: Measure): string | undefined =>
    mean(entries, ({ index }) => numberAt(numbers[of], index))?.toFixed(2);
  function means(entries: readonly Entry[]): string {
    const up = meanOf(entries, measure);
    const second = measure === "damage" ? `, and the damage ${up} nats` : `, and the controls’ ${up}`;
    return `${meanOf(entries, "distance")}${up ? second : ""}`;
  }
  const lacking = selected.filter(({ index }) => Number.isNaN(numberAt(numbers[measure], index))).length;
  return [
    `For ${others.length > 0 ? "the selected " : ""}${counted(selected.length, "word")}, the mean distance is ${means(selected)}.`,
    others.length > 0 && `For the rest it is ${means(others)}.`,
    lacking > 0 && `Not drawn, for lack of a ${measure}: ${lacking.toLocaleString("en")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function cloudOf(
  axis: ReturnType<typeof upAxis>,
  selected: readonly Entry[],
  others: readonly Entry[],
  numbers: Numbers,
): RowCloud {
  const dotsOf = (entries: readonly Entry[]): Cloud["selected"] =>
    thinned(entries, { across: ACROSS, up: axis.up }, ({ index }) => [
      numberAt(numbers.distance, index),
      numberAt(numbers[axis.measure], index),
    ]);
  return {
    ...axis,
    reading: read(selected, others, numbers, axis.measure),
    across: ACROSS,
    selected: dotsOf(selected),
    others: dotsOf(others),
  };
}
