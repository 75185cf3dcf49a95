import type { JSX } from "react";
import type { Figure } from "../../lib/figures/figure.ts";
import { Drawing } from "../charts/Drawing.tsx";
import { type Frame, geometryOf } from "../charts/geometry.ts";
import { layOutLegend, Legend } from "../charts/Legend.tsx";
import { PAGE_PALETTE } from "../charts/palette.ts";
import { Cursor, StateHighlight, type Toggles } from "./Cursor.tsx";
import { useWidth } from "./use-width.ts";

export interface ChartProps {
  figure: Figure;
  frame?: Omit<Frame, "width">;
  toggles?: Toggles;
}

function SizedChart({ figure, frame, toggles, width }: ChartProps & { width: number }): JSX.Element {
  const geometry = geometryOf(figure, { ...frame, width });
  const legend = layOutLegend(figure, width);
  return (
    <>
      <div className="overflow-x-auto overflow-y-hidden [scrollbar-width:thin]">
        <div className="relative" style={{ width: geometry.width }}>
          <StateHighlight figure={figure} geometry={geometry} />
          <svg
            width={geometry.width}
            height={geometry.height}
            role="img"
            aria-label={figure.reading}
            className="relative tabular-nums"
          >
            <Drawing figure={figure} geometry={geometry} palette={PAGE_PALETTE} />
          </svg>
          <Cursor figure={figure} geometry={geometry} toggles={toggles} />
        </div>
      </div>
      <svg
        width={width}
        height={legend.height}
        className="mt-2"
        role="img"
        aria-label={`Legend: ${legend.items.map(({ entry }) => entry.label).join("; ")}`}
      >
        <Legend layout={legend} palette={PAGE_PALETTE} />
      </svg>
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
