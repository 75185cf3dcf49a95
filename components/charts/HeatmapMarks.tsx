import type { JSX } from "react";
import type { Cell, Column, Heatmap, Scale } from "../../lib/figures/figure.ts";
import { type Box, centre, columnLabel, type Geometry } from "./geometry.ts";
import { CellMark, ghostCorner } from "./Marks.tsx";
import type { Palette } from "./palette.ts";

interface Props {
  figure: Heatmap;
  geometry: Geometry;
  palette: Palette;
}

/** Strength is opacity, so one drawing serves a light and a dark page. */
function paint(value: number, scale: Scale, column: Column, palette: Palette): { fill: string; fillOpacity: number } {
  const { ink, negativeInk = ink, max } = column.scale ?? scale;
  return {
    fill: palette[value < 0 ? negativeInk : ink],
    fillOpacity: Math.round(100 * Math.min(1, Math.abs(value) / max)) / 100,
  };
}

function inset({ x, y, width, height }: Box): Box {
  return { x: x + 0.75, y: y + 0.75, width: width - 1.5, height: height - 1.5 };
}

function outline({ x, y, width, height }: Box): string {
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

export function HeatmapMarks({ figure, geometry, palette }: Props): JSX.Element {
  const { columns, cells, scale } = figure;
  const { plot, place, slant } = geometry;
  const filled = cells.flatMap((row, step) =>
    row.flatMap((cell, column): { cell: Cell; column: Column; box: Box; key: string }[] =>
      cell ? [{ cell, column: columns[column], box: inset(place(step, column)), key: `${step} ${column}` }] : [],
    ),
  );

  // A long sentence has thousands of cells and few distinct colours, so the cells of one colour are one path.
  function layer(shapes: { value: number; column: Column; path: string }[]): JSX.Element[] {
    const byPaint = new Map<string, { paths: string[] } & ReturnType<typeof paint>>();
    for (const { value, column, path } of shapes) {
      const colour = paint(value, scale, column, palette);
      const key = `${colour.fill} ${colour.fillOpacity}`;
      if (!byPaint.has(key)) byPaint.set(key, { ...colour, paths: [] });
      byPaint.get(key)!.paths.push(path);
    }
    return [...byPaint].map(([key, { paths, ...colour }]) => <path key={key} d={paths.join("")} {...colour} />);
  }
  // A corner of the cell's own colour would show only as a seam.
  const ghosts = filled.flatMap(({ cell: { value, ghost = value }, column, box }) =>
    Math.abs(ghost - value) < 0.02 * (column.scale ?? scale).max
      ? []
      : [{ value: ghost, column, path: ghostCorner(box) }],
  );

  return (
    <g>
      <path d={filled.map(({ box }) => outline(box)).join("")} fill={palette.panel} />
      <g>{layer(filled.map(({ cell, column, box }) => ({ value: cell.value, column, path: outline(box) })))}</g>
      <path d={ghosts.map(({ path }) => path).join("")} fill={palette.panel} />
      <g>{layer(ghosts)}</g>
      {filled.flatMap(({ cell, column, box, key }) => {
        const colour = paint(cell.value, scale, column, palette).fillOpacity > 0.6 ? palette.paper : palette.text;
        return (cell.marks ?? []).map((mark) => <CellMark key={key + mark} {...{ mark, box, colour, palette }} />);
      })}
      {columns.map(({ label, emphasis, divided }, column) => {
        const box = place(0, column);
        const [x, y] = [centre(box).x + (slant === 90 ? 3.5 : slant ? 1 : 0), plot.y - 6];
        return (
          <g key={column}>
            {divided && <path d={`M${box.x},${plot.y - 3}v${plot.height + 4}`} stroke={palette.muted} />}
            <text
              transform={`translate(${x},${y}) rotate(${-slant})`}
              textAnchor={slant ? "start" : "middle"}
              fill={palette[emphasis ?? "muted"]}
              fontWeight={emphasis && 700}
            >
              {columnLabel(label)}
            </text>
          </g>
        );
      })}
    </g>
  );
}
