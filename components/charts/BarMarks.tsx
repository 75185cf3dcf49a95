import type { JSX } from "react";
import { sum } from "../../lib/base/arrays.ts";
import type { LineChart, Range } from "../../lib/figures/figure.ts";
import { BAND_OPACITY, LineMarks } from "./LineMarks.tsx";
import type { Geometry } from "./geometry.ts";
import type { Palette } from "./palette.ts";

const GAP = 2;
/** Words differ in width, and their bars must not. */
const WORD_BAR = 16;

/** A histogram: a line chart's axes, with a bar for each value. */
export function BarMarks(props: { figure: LineChart; geometry: Geometry; palette: Palette }): JSX.Element {
  const { figure, geometry, palette } = props;
  const { series, bands, domain, rule, spelt } = figure;
  const { plot, place } = geometry;
  const top = (value: number): number => plot.y + plot.height * (1 - value / domain[1]);
  function bar([low, high]: Range, step: number, gap: number): string {
    const { x, width } = place(step, 0);
    return high > low ? `M${x + gap / 2},${top(low)}V${top(high)}h${width - gap}V${top(low)}z` : "";
  }
  const below = (index: number, step: number): number =>
    sum(series.slice(0, index).map(({ values }) => values[step] ?? 0));
  const stacked = (index: number): Range[] =>
    series[index].values.map((_, step) => [below(index, step), below(index + 1, step)]);
  // A band stands behind the bars, which leave room for it to show.
  const gap = bands.length > 0 ? 0.4 * place(0, 0).width : GAP;
  return (
    <>
      <LineMarks {...props} figure={{ ...figure, series: [], bands: [] }} />
      {bands.map(({ name, ink, ranges }) => (
        <path
          key={name}
          d={ranges.map((range, step) => bar(range, step, 0)).join("")}
          fill={palette[ink]}
          fillOpacity={BAND_OPACITY}
        />
      ))}
      {series.map(({ name, ink }, index) => (
        <path
          key={name}
          d={stacked(index)
            .map((range, step) => bar(range, step, spelt ? Math.max(GAP, place(step, 0).width - WORD_BAR) : gap))
            .join("")}
          fill={palette[ink]}
        />
      ))}
      {rule && (
        <g transform={`translate(${plot.x + rule.at * plot.width},${plot.y})`} fill={palette.text}>
          <path d={`M0,-4V${plot.height}`} stroke={palette.text} strokeDasharray="3 3" />
          <text y={-8} textAnchor={rule.at > 0.95 ? "end" : "middle"}>
            {rule.label}
          </text>
        </g>
      )}
    </>
  );
}
