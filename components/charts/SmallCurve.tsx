import { line } from "d3";
import type { JSX } from "react";
import { DASHES } from "./Marks.tsx";
import { PAGE_PALETTE } from "./palette.ts";

const [WIDTH, HEIGHT, MARGIN] = [64, 40, 3.5];

const heightOf = (value: number): number => MARGIN + (1 - value) * (HEIGHT - 2 * MARGIN);
const pathOf = line<number>(
  (_, state, { length }) => MARGIN + (state * (WIDTH - 2 * MARGIN)) / (length - 1),
  heightOf,
).digits(1);

/** A word's distance by state, against its control's. All have the same axes, from 0 to 1. */
export function SmallCurve({ distance, control }: { distance: number[]; control: number[] | null }): JSX.Element {
  const label = [
    `Distance: ${distance.map((value) => value.toFixed(2)).join(", ")}`,
    ...(control ? [`Control: ${control.map((value) => value.toFixed(2)).join(", ")}`] : []),
  ].join("\n");
  return (
    <svg width={WIDTH} height={HEIGHT} role="img" fill="none" strokeLinejoin="round">
      <title>{label}</title>
      <rect width={WIDTH} height={HEIGHT} rx={3} fill={PAGE_PALETTE.panel} />
      {control && (
        <path d={pathOf(control)!} stroke={PAGE_PALETTE.control} strokeWidth={1.4} strokeDasharray={DASHES.dotted} />
      )}
      <path d={pathOf(distance)!} stroke={PAGE_PALETTE.noisy} strokeWidth={1.5} />
      <circle cx={WIDTH - MARGIN} cy={heightOf(distance.at(-1)!)} r={2} fill={PAGE_PALETTE.noisy} />
    </svg>
  );
}
