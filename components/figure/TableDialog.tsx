import type { JSX } from "react";
import type { Figure } from "../../lib/figures/figure.ts";
import { figureTable, fixed } from "../../lib/figures/values.ts";

/** A figure's numbers as text. */
export function TableDialog({ figure, onClose }: { figure: Figure; onClose: () => void }): JSX.Element {
  const [header, ...rows] = figureTable(figure);
  return (
    <dialog
      ref={(dialog) => dialog?.showModal()}
      onClose={onClose}
      aria-label={`${figure.title} The numbers`}
      className="card m-auto max-h-[85vh] max-w-[min(60rem,94vw)] p-5 backdrop:bg-black/40"
    >
      <form method="dialog" className="mb-3 flex items-start justify-between gap-6">
        <div>
          <h2 className="font-serif text-lg font-semibold">{figure.title}</h2>
          <p className="text-sm text-muted">{figure.reading}</p>
        </div>
        <button className="button">Close</button>
      </form>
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
    </dialog>
  );
}
