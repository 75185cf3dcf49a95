import type { Cell, Heatmap, Mark } from "../../lib/figures/figure.ts";
import { fixed } from "../../lib/figures/values.ts";
import { table } from "./table.ts";

const SIGNS: Partial<Record<Mark, string>> = {
  robustness: "R",
  influential: "I",
  robustnessTie: "r",
  influentialTie: "i",
};
export const MARKS_KEY = "R: Robustness Head; I: Influential Head; r, i: near ties";

export function heatmapTable({ scale, columnsName, columns, steps, cells, notes }: Heatmap): string {
  const text = (cell: Cell | null): string => {
    if (cell?.marks?.includes("masked")) return "masked";
    return cell
      ? (cell.marks ?? [])
          .map((mark) => SIGNS[mark])
          .join("")
          .concat(" ", fixed(cell.value, 3))
          .trim()
      : "";
  };
  return table([
    [`${scale.name}, by ${columnsName}`, ...[...columns, ...notes].map(({ label }) => label)],
    ...cells.map((row, step) => [steps[step].name, ...row.map(text), ...notes.map(({ values }) => values[step])]),
  ]);
}
