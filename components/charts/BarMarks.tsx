import type { JSX } from "react";
import type { LineChart } from "../../lib/figures/figure.ts";
import type { Geometry } from "./geometry.ts";
import { LineMarks } from "./LineMarks.tsx";
import type { Palette } from "./palette.ts";

const GAP = 2;

/** A histogram: a line chart's axes, with a bar for each value. */
export function BarMarks(props: { figure: LineChart; geometry: Geometry; palette: Palette }): JSX.Element {
  const { figure, geometry, palette } = props;
  function bar(value: number | null, step: number): string {
    const { x, y, width, height } = geometry.place(step, 0);
    return value
      ? `M${x + GAP / 2},${y + height}v${(-height * value) / figure.domain[1]}h${width - GAP}V${y + height}z`
      : "";
  }
  return (
    <>
      <LineMarks {...props} figure={{ ...figure, series: [] }} />
      {figure.series.map(({ name, ink, values }) => (
        <path key={name} d={values.map(bar).join("")} fill={palette[ink]} />
      ))}
    </>
  );
}
