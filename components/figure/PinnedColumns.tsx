import { type JSX, type RefObject, useEffect, useState } from "react";
import type { Heatmap } from "../../lib/figures/figure.ts";
import { describe } from "../../lib/figures/values.ts";
import { HeatmapMarks } from "../charts/HeatmapMarks.tsx";
import { FONT_SIZE, type Geometry } from "../charts/geometry.ts";
import { PAGE_PALETTE } from "../charts/palette.ts";

interface Props {
  figure: Heatmap;
  geometry: Geometry;
  scroller: RefObject<HTMLElement | null>;
}

/** The columns before a map's dividing rule are what the rest are compared with, so they stay while the rest scroll. */
export function PinnedColumns({ figure, geometry, scroller }: Props): JSX.Element | null {
  const [scrolled, setScrolled] = useState(false);
  useEffect(() => {
    const element = scroller.current!;
    const onScroll = (): void => setScrolled(element.scrollLeft > 0);
    element.addEventListener("scroll", onScroll);
    return () => element.removeEventListener("scroll", onScroll);
  }, [scroller]);

  const count = figure.columns.findIndex(({ divided }) => divided);
  if (!scrolled || count < 1) return null;
  const { plot, height, place } = geometry;
  const [left, right] = [plot.x - 2, place(0, count).x];
  const columns = figure.columns.slice(0, count);
  const cells = figure.cells.map((row) => row.slice(0, count));
  return (
    <svg
      aria-hidden
      width={right + 1 - left}
      height={height}
      viewBox={`${left} 0 ${right + 1 - left} ${height}`}
      fontSize={FONT_SIZE}
      style={{ left }}
      className="pinned-columns absolute top-0 z-10 bg-paper"
    >
      <HeatmapMarks figure={{ ...figure, columns, cells }} geometry={geometry} palette={PAGE_PALETTE} />
      <path d={`M${right},${plot.y - 3}v${plot.height + 4}`} stroke={PAGE_PALETTE.muted} />
      {cells.flatMap((row, step) =>
        row.map((_, column) => {
          const { title, lines } = describe(figure, step, column);
          return (
            <rect key={`${step} ${column}`} {...place(step, column)} fill="transparent">
              <title>{[title, ...lines.map((line) => line.join(" "))].join("\n")}</title>
            </rect>
          );
        }),
      )}
    </svg>
  );
}
