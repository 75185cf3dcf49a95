import type { JSX } from "react";
import type { Figure } from "../../lib/figures/figure.ts";
import { figureTable, fixed } from "../../lib/figures/values.ts";
import { Dialog } from "../controls/Dialog.tsx";

/** A figure's numbers as text. */
export function TableDialog({ figure, onClose }: { figure: Figure; onClose: () => void }): JSX.Element {
  const [header, ...rows] = figureTable(figure);
  return (
    <Dialog title={figure.title} onClose={onClose}>
      <p className="mb-2 text-muted">{figure.reading}</p>
      <table className="data-table">
        <thead>
          <tr>
            {header.map((name, column) => (
              <th key={column} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((value, column) => (
                <td key={column}>
                  {typeof value === "number" && !Number.isInteger(value) ? fixed(value, figure.digits) : value}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
