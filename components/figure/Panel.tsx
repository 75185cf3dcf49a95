import { createContext, type JSX, type ReactNode, useContext, useState } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import type { Figure } from "../../lib/figures/figure.ts";
import { notify } from "../../lib/site/client/notices.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { Chart, type ChartProps } from "./Chart.tsx";
import { TableDialog } from "./TableDialog.tsx";
import { FIGURE_FORMATS, saveFigure } from "./save.ts";

/** Whether the charts within are still being brought up to date, and may show parts of two results. */
export const Pending = createContext(false);

/** Apart, so that only an open menu is redrawn when that changes. */
function UnlessPending({ children }: { children: ReactNode }): ReactNode {
  return useContext(Pending) ? <p className="px-2.5 py-1.5">The analysis is still running.</p> : children;
}

/** `make` is called only once something is chosen. */
export function FigureMenu({ title, make }: { title: string; make(): Figure }): JSX.Element {
  const [tableOpen, setTableOpen] = useState(false);
  const save = (format: keyof typeof FIGURE_FORMATS): void =>
    void saveFigure(make(), format).catch((error: unknown) => notify(`The export failed: ${messageOf(error)}`));
  return (
    <>
      <Menu label={`Export: ${title}`} className="icon-button -my-1" face={<Icon name="download" />}>
        <UnlessPending>
          {(Object.keys(FIGURE_FORMATS) as (keyof typeof FIGURE_FORMATS)[]).map((format) => (
            <MenuItem key={format} onClick={() => save(format)}>
              Download {format}
            </MenuItem>
          ))}
          <MenuItem onClick={() => setTableOpen(true)}>Show as a table</MenuItem>
        </UnlessPending>
      </Menu>
      {tableOpen && <TableDialog figure={make()} onClose={() => setTableOpen(false)} />}
    </>
  );
}

interface Props extends Omit<ChartProps, "figure"> {
  /** Its place in the page's story. */
  number?: number;
  /** Shown while there is no figure. */
  title?: string;
  figure: Figure | null;
  /** Why there is no figure. */
  placeholder?: ReactNode;
  controls?: ReactNode;
  /** A line just over the chart. */
  note?: ReactNode;
  id?: string;
}

/** Every chart of the site stands in one of these, which gives it its reading, exports and text alternative. */
export function Panel({ number, title, figure, placeholder, controls, note, id, ...chart }: Props): JSX.Element {
  const heading = figure?.title ?? title;
  return (
    <section
      id={id}
      aria-label={heading}
      className="row-span-4 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-y-1.5 ruled"
    >
      <header className="flex items-start justify-between gap-2">
        <h2 className="heading">
          {number && <span className="step-number">{number}</span>}
          {heading}
        </h2>
        {figure && <FigureMenu title={figure.title} make={() => figure} />}
      </header>
      <p className="reading font-serif text-[14.5px] leading-[1.3] break-words">{figure?.reading}</p>
      <div className="flex flex-wrap items-start gap-x-3 gap-y-1.5">{controls}</div>
      <div className="mb-5 min-w-0 wide:mb-0">
        {note}
        {figure ? (
          <Chart figure={figure} {...chart} />
        ) : (
          <div className="no-figure mt-2 grid h-40 place-items-center rounded bg-panel p-6 text-center text-sm text-muted wide:h-[21.5rem]">
            {placeholder}
          </div>
        )}
      </div>
    </section>
  );
}
