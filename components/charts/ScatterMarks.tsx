import type { JSX } from "react";
import { type Heatmap, NOISE_INK } from "../../lib/figures/figure.ts";
import { BAND_OPACITY } from "./LineMarks.tsx";
import { centre, type Geometry, scatterScales, textWidth } from "./geometry.ts";
import type { Palette } from "./palette.ts";

/** So many of the furthest points each way are named. */
const NAMED = 3;

interface Point {
  x: number;
  y: number;
  label: string;
  value: number;
}

/** The highest and the rightmost, unless a name would lie on another. */
function named(points: Point[]): Point[] {
  const highest = points.toSorted((a, b) => a.y - b.y);
  const candidates = [
    ...highest.slice(0, NAMED),
    ...points.toSorted((a, b) => b.x - a.x).slice(0, NAMED),
    ...highest.slice(-1),
  ];
  return candidates.reduce<Point[]>(
    (kept, point) =>
      kept.some(({ x, y, label }) => Math.abs(x - point.x) < textWidth(label) + 4 && Math.abs(y - point.y) < 12)
        ? kept
        : [...kept, point],
    [],
  );
}

/** A grid's cells as points, with both axes. */
export function ScatterMarks({
  figure,
  geometry,
  palette,
}: {
  figure: Heatmap;
  geometry: Geometry;
  palette: Palette;
}): JSX.Element {
  const { cells, steps, columns, scale, scatter } = figure;
  const { plot, place } = geometry;
  const { x, y } = scatterScales(figure, plot);
  const bottom = plot.y + plot.height;
  const points = cells.flatMap((row, step) =>
    row.flatMap((cell, column) =>
      cell
        ? [
            {
              ...centre(place(step, column)),
              value: cell.value,
              label: `${steps[step].label}.${columns[column].label}`,
            },
          ]
        : [],
    ),
  );
  const ruleAt = (tick: number): string => palette[tick === 0 ? "muted" : "rule"];
  const { across, noise } = scatter!;
  return (
    <g fill={palette.muted} textAnchor="middle">
      {y.ticks(5).map((tick) => (
        <g key={tick} transform={`translate(${plot.x},${y(tick)})`}>
          <path d={`M0,0h${plot.width}`} stroke={ruleAt(tick)} />
          <text x={-6} y={4} textAnchor="end">
            {y.tickFormat(5)(tick)}
          </text>
        </g>
      ))}
      {x.ticks(4).map((tick) => (
        <g key={tick} transform={`translate(${x(tick)},${bottom})`}>
          <path d={`M0,0v${-plot.height}`} stroke={ruleAt(tick)} />
          <text y={16}>{x.tickFormat(4)(tick)}</text>
        </g>
      ))}
      <text y={plot.y - 13} textAnchor="start">
        {scale.name}
      </text>
      <text x={centre(plot).x} y={bottom + 31}>
        {across}
      </text>
      {noise !== undefined && (
        <rect
          x={plot.x}
          y={y(noise)}
          width={plot.width}
          height={y(-noise) - y(noise)}
          fill={palette[NOISE_INK]}
          fillOpacity={BAND_OPACITY}
        />
      )}
      {points.map((point) => (
        <circle
          key={point.label}
          cx={point.x}
          cy={point.y}
          r={3.5}
          fill={palette[point.value < 0 ? (scale.negativeInk ?? scale.ink) : scale.ink]}
          fillOpacity={0.8}
        />
      ))}
      {named(points).map((point) => (
        <text key={point.label} x={point.x} y={point.y - 7} fill={palette.text} fontSize={10}>
          {point.label}
        </text>
      ))}
    </g>
  );
}
