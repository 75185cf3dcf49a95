import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3";
import type { JSX } from "react";
import type { Dash, Ink, Mark } from "../../lib/figures/figure.ts";
import { type Box, centre } from "./geometry.ts";
import type { Palette } from "./palette.ts";

export const DASHES: Record<Dash, string | undefined> = { solid: undefined, dashed: "5 3", dotted: "1.5 3" };

interface Props {
  mark: Mark;
  box: Box;
  /** What shows on the cell's colour. */
  colour: string;
  palette: Palette;
}

/** A dot and a ring, so that a head which is both Robustness and Influential Head reads as a target. */
export function CellMark({ mark, box, colour, palette }: Props): JSX.Element {
  const { x: cx, y: cy } = centre(box);
  const ring = Math.min(8, box.width / 2 - 2, box.height / 2 - 2);
  const inner = { x: box.x + 1.5, y: box.y + 1.5, width: box.width - 3, height: box.height - 3, rx: 2, fill: "none" };
  switch (mark) {
    case "robustness":
      return <circle cx={cx} cy={cy} r={Math.max(2.5, ring * 0.48)} fill={colour} />;
    case "robustnessTie":
      return <circle cx={cx} cy={cy} r={Math.max(2.2, ring * 0.38)} fill="none" stroke={colour} />;
    case "influential":
      return <circle cx={cx} cy={cy} r={ring} fill="none" stroke={colour} strokeWidth={1.3} />;
    case "influentialTie":
      return <circle cx={cx} cy={cy} r={ring} fill="none" stroke={colour} strokeDasharray="1.5 2.5" />;
    case "selected":
      return <rect {...inner} stroke={palette.attention} strokeWidth={2.5} />;
    case "patched":
    case "filter":
      return (
        <g>
          <rect {...inner} stroke={palette.paper} strokeWidth={4.5} />
          <rect {...inner} stroke={palette[mark === "filter" ? "noisy" : "clean"]} strokeWidth={2.5} />
        </g>
      );
    case "masked": {
      const arm = ring * 0.65;
      const cross = `M${cx - arm},${cy - arm}l${2 * arm},${2 * arm}m0,${-2 * arm}l${-2 * arm},${2 * arm}`;
      return (
        <g stroke={palette.masked} strokeWidth={1.6} strokeLinecap="round">
          <rect {...inner} />
          <path d={cross} stroke={palette.panel} strokeWidth={4} />
          <path d={cross} />
        </g>
      );
    }
  }
}

const SHAPES = [symbolCircle, symbolSquare, symbolTriangle, symbolDiamond, symbolCross, symbolStar, symbolWye].map(
  (shape) => symbol(shape, 22)()!,
);
const FIRST_SHAPES: Partial<Record<Ink, number>> = { b: 1, c: 2, d: 3, e: 4, masked: 3, compared: 1 };

/** A point of a curve. Its shape goes with its ink, so that colour is never the only difference. */
export function CurvePoint({
  at,
  ink,
  dash,
  round = 0,
  large,
  palette,
}: {
  at: [number, number];
  ink: Ink;
  dash: Dash;
  round?: number;
  /** Where no line leads the eye to it. */
  large?: boolean;
  palette: Palette;
}): JSX.Element | null {
  if (dash === "dotted") return null;
  return (
    <path
      transform={`translate(${at})${large ? " scale(1.5)" : ""}`}
      d={SHAPES[((FIRST_SHAPES[ink] ?? 0) + round) % SHAPES.length]}
      stroke={palette[ink]}
      fill={palette[dash === "solid" ? ink : "paper"]}
    />
  );
}

/** The lower right corner of a cell, where its unmasked value shows. */
export function ghostCorner({ x, y, width, height }: Box): string {
  const side = Math.min(11, 0.55 * Math.min(width, height));
  return `M${x + width},${y + height}h${-side}l${side},${-side}z`;
}
