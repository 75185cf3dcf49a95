import { type JSX, memo, useEffect, useMemo, useRef } from "react";
import { drawingsOf, type Figure } from "../../lib/figures/figure.ts";
import { captioned } from "../../lib/figures/values.ts";
import { Drawing, Notes, StepAxis } from "../charts/Drawing.tsx";
import { layOutLegend, Legend, type LegendLayout } from "../charts/Legend.tsx";
import {
  FONT_SIZE,
  type Frame,
  type Geometry,
  geometryOf,
  headGridWidth,
  isHeadGrid,
  NOTE_WIDTH,
} from "../charts/geometry.ts";
import { PAGE_PALETTE } from "../charts/palette.ts";
import { Cursor, StateHighlight, type Toggles } from "./Cursor.tsx";
import { PinnedColumns } from "./PinnedColumns.tsx";
import { useWidth } from "./use-width.ts";

export interface ChartProps {
  figure: Figure;
  frame?: Omit<Frame, "width">;
  toggles?: Toggles;
  /** Is told which series of a line chart was clicked. The keyboard needs buttons of its own. */
  onSeries?(index: number): void;
}

const PageDrawing = memo(Drawing);

/** The layer axis and the notes, which stay put while the columns between them scroll. */
function PinnedEdges({ figure, geometry }: { figure: Figure; geometry: Geometry }): JSX.Element {
  const { plot, height } = geometry;
  const [notesX, notesWidth] = [plot.x + plot.width, figure.notes.length * NOTE_WIDTH];
  const props = { figure, geometry, palette: PAGE_PALETTE };
  const style = "pointer-events-none absolute top-0 z-10 bg-paper tabular-nums";
  return (
    <>
      <svg aria-hidden width={plot.x - 2} height={height} fontSize={FONT_SIZE} className={`${style} left-0`}>
        <StepAxis {...props} />
      </svg>
      <svg
        aria-hidden
        width={notesWidth}
        height={height}
        viewBox={`${notesX} 0 ${notesWidth} ${height}`}
        fontSize={FONT_SIZE}
        className={`${style} right-0`}
      >
        <Notes {...props} />
      </svg>
    </>
  );
}

function SizedDrawing({ figure, frame, toggles, onSeries, width }: ChartProps & { width: number }): JSX.Element {
  const { top, rowHeight, wideColumns } = frame ?? {};
  const geometry = useMemo(
    () => geometryOf(figure, { top, rowHeight, wideColumns, width }),
    [figure, top, rowHeight, wideColumns, width],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const scrolls = geometry.width > width;
  const { focus = 0 } = figure;
  const focusX = scrolls ? (geometry.across ? geometry.place(focus, 0) : geometry.place(0, focus)).x : 0;
  useEffect(() => void (focusX > 0 && scroller.current!.scrollTo({ left: focusX - width / 2 })), [focusX, width]);
  return (
    <div className="relative" style={{ width }}>
      {scrolls && !geometry.across && <PinnedEdges figure={figure} geometry={geometry} />}
      {scrolls && figure.kind === "heatmap" && <PinnedColumns {...{ figure, geometry, scroller }} />}
      <div ref={scroller} className="scroll-px-20 overflow-x-auto overflow-y-hidden [scrollbar-width:thin]">
        <div className="relative" style={{ width: geometry.width }}>
          <StateHighlight figure={figure} geometry={geometry} />
          <svg
            width={geometry.width}
            height={geometry.height}
            role="img"
            aria-label={captioned(figure, figure.reading)}
            className="relative tabular-nums"
          >
            <PageDrawing figure={figure} geometry={geometry} palette={PAGE_PALETTE} />
          </svg>
          <Cursor figure={figure} geometry={geometry} toggles={toggles} onSeries={onSeries} />
        </div>
      </div>
      {scrolls && isHeadGrid(figure) && (
        <p className="text-right text-[11px] text-muted">Scroll sideways for more heads →</p>
      )}
    </div>
  );
}

/** A legend is laid out anew with each figure, and is nearly always the same. */
const PageLegend = memo(
  function PageLegend({ legend, width }: { legend: LegendLayout; width: number }): JSX.Element {
    return (
      <svg
        width={width}
        height={legend.height}
        className="relative mt-2"
        role="img"
        aria-label={`Legend: ${legend.items.map(({ entry }) => entry.label).join("; ")}`}
      >
        <Legend layout={legend} palette={PAGE_PALETTE} />
      </svg>
    );
  },
  (before, now) => JSON.stringify(before) === JSON.stringify(now),
);

/** Several drawings stand in a row if each has this much room, and otherwise one below another. */
const LEAST_WIDTH = 220;
const GAP = 14;

function SizedChart({ figure, frame, toggles, onSeries, width }: ChartProps & { width: number }): JSX.Element {
  const drawings = drawingsOf(figure);
  const share = Math.floor((width + GAP) / drawings.length - GAP);
  const least = Math.max(LEAST_WIDTH, isHeadGrid(figure) ? headGridWidth(figure.columns.length) : 0);
  const inRow = drawings.length === 1 || share >= least;
  return (
    <>
      <div className="flex flex-wrap" style={{ gap: GAP }}>
        {drawings.map((drawing, index) => (
          <SizedDrawing key={index} figure={drawing} width={inRow ? share : width} {...{ frame, toggles, onSeries }} />
        ))}
      </div>
      <PageLegend legend={layOutLegend(figure, width)} width={width} />
    </>
  );
}

export function Chart(props: ChartProps): JSX.Element {
  const [ref, width] = useWidth();
  return (
    <div ref={ref} className="min-w-0 [contain:inline-size]">
      {width > 0 && <SizedChart {...props} width={width} />}
    </div>
  );
}
