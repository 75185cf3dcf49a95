import type { JSX } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { drawingsOf, type Figure } from "../../lib/figures/figure.ts";
import { Drawing } from "./Drawing.tsx";
import { layOutLegend, Legend } from "./Legend.tsx";
import { geometryOf, wrap } from "./geometry.ts";
import { PRINT_PALETTE } from "./palette.ts";

const WIDTH = 560;
/** For panels that stand side by side. */
const WIDE = 960;
/** Over a longer line, a font that is wider than ours would run past the margin. */
const LONGEST_LINE = 860;
const MARGIN = 20;

/** What XML forbids, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export interface StandaloneFigure {
  svg: string;
  width: number;
  height: number;
}

/** A figure as an SVG file that needs nothing else: with its title, reading, legend, model and mask. */
export function standaloneFigure(figure: Figure): StandaloneFigure {
  const palette = PRINT_PALETTE;
  const frame = { width: figure.kind === "dumbbells" ? WIDE : WIDTH };
  const parts = drawingsOf(figure).map((part) => ({ figure: part, geometry: geometryOf(part, frame) }));
  const inner = Math.max(...parts.map(({ geometry }) => geometry.width));
  const legend = layOutLegend(figure, inner);
  let y = 0;
  const take = (height: number): number => (y += height) - height;
  const paragraph = (text: string, fontSize: number, fill: string, fontWeight?: number): JSX.Element[] =>
    wrap(text, Math.min(inner, LONGEST_LINE), fontSize).map((line) => {
      const baseline = take(1.4 * fontSize) + fontSize;
      return (
        <text key={baseline} y={baseline} {...{ fontSize, fill, fontWeight }}>
          {line}
        </text>
      );
    });

  const heading = [...paragraph(figure.title, 17, palette.text, 600), ...paragraph(figure.reading, 12, palette.text)];
  const drawings = parts.map((part, index) => (
    <g key={index} transform={`translate(0,${take(part.geometry.height + 20) + 12})`}>
      <Drawing {...part} palette={palette} />
    </g>
  ));
  const legendTop = take(legend.height + 8);
  const context = figure.context.flatMap((line) => paragraph(line, 10, palette.muted));
  const [width, height] = [inner, y].map((length) => Math.ceil(length + 2 * MARGIN));

  const svg = renderToStaticMarkup(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...{ width, height }}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      fontFamily="Inter, Helvetica, Arial, sans-serif"
    >
      <title>{figure.title}</title>
      <desc>{figure.reading}</desc>
      <rect {...{ width, height }} fill={palette.paper} />
      <g transform={`translate(${MARGIN},${MARGIN})`}>
        {heading}
        {drawings}
        <g transform={`translate(0,${legendTop})`}>
          <Legend layout={legend} palette={palette} />
        </g>
        {context}
      </g>
    </svg>,
  );
  return { svg: svg.replace(NOT_XML, "\uFFFD"), width, height };
}
