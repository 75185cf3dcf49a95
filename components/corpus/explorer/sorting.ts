import type { Sort, SortKey } from "../../../lib/study/rows/explorer/selection.ts";

export const COLUMN_NAMES: Record<SortKey, string> = {
  line: "Line",
  replacement: "Replacement",
  subwords: "Subwords",
  distance: "Distance",
  control: "Control",
  damage: "Damage",
};

/** A measure starts with its largest values, and the same column again turns the order round. */
export function sortedBy(by: SortKey, before: Sort): Sort {
  return { by, descending: before.by === by ? !before.descending : by !== "line" && by !== "replacement" };
}
