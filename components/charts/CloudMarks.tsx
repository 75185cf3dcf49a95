import { group } from "d3";
import type { JSX } from "react";
import { type Cloud, type Dot, scaleOf, ticksOf } from "../../lib/figures/cloud.ts";
import { type Box, centre, FONT_SIZE } from "./geometry.ts";
import type { Palette } from "./palette.ts";

/** A dot is darker for each doubling of its points, up to this many shades. */
const SHADES = 5;
/** More dots than this are drawn smaller. */
const FEW_DOTS = 500;

/** The dots of one shade are one path, of strokes with no length and round ends. */
function Dots({ dots, plot, ...stroke }: { dots: Dot[]; plot: Box; stroke: string; opacity: number }): JSX.Element {
  const shadeOf = ({ count }: Dot): number => Math.min(SHADES, 1 + Math.floor(Math.log2(count)));
  const pathOf = ({ x, y }: Dot): string =>
    `M${(plot.x + x * plot.width).toFixed(1)},${(plot.y + (1 - y) * plot.height).toFixed(1)}h0`;
  return (
    <g {...stroke} strokeLinecap="round">
      {[...group(dots, shadeOf)].map(([shade, own]) => (
        <path key={shade} d={own.map(pathOf).join("")} strokeOpacity={0.45 + (0.55 * shade) / SHADES} />
      ))}
    </g>
  );
}

/** A scatter of many points, with both axes. Those that are not selected are grey. */
export function CloudMarks({ cloud, plot, palette }: { cloud: Cloud; plot: Box; palette: Palette }): JSX.Element {
  const { across, up, selected, others } = cloud;
  const bottom = plot.y + plot.height;
  return (
    <g fontSize={FONT_SIZE} fill={palette.muted} textAnchor="middle">
      {ticksOf(up).map((tick) => (
        <g key={tick} transform={`translate(${plot.x},${bottom - scaleOf(up)(tick) * plot.height})`}>
          <path d={`M0,0h${plot.width}`} stroke={palette.rule} />
          <text x={-6} y={4} textAnchor="end">
            {tick}
          </text>
        </g>
      ))}
      {ticksOf(across).map((tick) => (
        <g key={tick} transform={`translate(${plot.x + scaleOf(across)(tick) * plot.width},${bottom})`}>
          <path d={`M0,0v${-plot.height}`} stroke={palette.rule} />
          <text y={16}>{tick}</text>
        </g>
      ))}
      <text y={plot.y - 13} textAnchor="start">
        {up.name}
      </text>
      <text x={centre(plot).x} y={bottom + 31}>
        {across.name}
      </text>
      <g strokeWidth={selected.length + others.length > FEW_DOTS ? 4 : 5.5}>
        <Dots dots={others} plot={plot} stroke={palette.muted} opacity={0.6} />
        <Dots dots={selected} plot={plot} stroke={palette.noisy} opacity={1} />
      </g>
    </g>
  );
}
