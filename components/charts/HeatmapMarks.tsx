import { type JSX, memo } from "react";
import type { Heatmap, Scale } from "../../lib/figures/figure.ts";
import { CellMark, ghostCorner } from "./Marks.tsx";
import { type Box, centre, columnLabel, type Geometry } from "./geometry.ts";
import type { Palette } from "./palette.ts";

interface Props {
  figure: Heatmap;
  geometry: Geometry;
  palette: Palette;
}

interface Paint {
  fill: string;
  fillOpacity: number;
}

interface LabelProps {
  label: string;
  x: number;
  y: number;
  slant: number;
  fill: string;
  bold: boolean;
}

/** Short numbers are quicker to write and to parse. */
const short = (value: number): number => Math.round(100 * value) / 100;

/** Strength is opacity, so one drawing serves a light and a dark page. */
function paint(value: number, { ink, negativeInk = ink, max }: Scale, palette: Palette): Paint {
  return { fill: palette[value < 0 ? negativeInk : ink], fillOpacity: short(Math.min(1, Math.abs(value) / max)) };
}

function inset({ x, y, width, height }: Box): Box {
  return { x: x + 0.75, y: y + 0.75, width: width - 1.5, height: height - 1.5 };
}

/** Shapes over a backing. A long sentence has thousands of cells and few colours, so those of one colour are one path. */
function painted(shapes: { colour: Paint; path: string }[], backing: string): JSX.Element {
  const byColour = new Map<string, Paint & { d: string }>();
  let all = "";
  for (const { colour, path } of shapes) {
    const key = colour.fill + colour.fillOpacity;
    if (!byColour.has(key)) byColour.set(key, { ...colour, d: "" });
    byColour.get(key)!.d += path;
    all += path;
  }
  return (
    <>
      <path d={all} fill={backing} />
      <g>
        {[...byColour.values()].map((path, index) => (
          <path key={index} d={path.d} fill={path.fill} fillOpacity={path.fillOpacity} />
        ))}
      </g>
    </>
  );
}

const ColumnLabel = memo(function ColumnLabel(props: LabelProps): JSX.Element {
  const { label, x, y, slant, fill, bold } = props;
  return (
    <text
      transform={`translate(${x},${y}) rotate(${-slant})`}
      textAnchor={slant ? "start" : "middle"}
      fill={fill}
      fontWeight={bold ? 700 : undefined}
    >
      {columnLabel(label)}
    </text>
  );
});

export function HeatmapMarks({ figure, geometry, palette }: Props): JSX.Element {
  const { columns, cells, scale } = figure;
  const { plot, place, slant } = geometry;
  const { width, height } = inset(place(0, 0));
  const sides = `h${short(width)}v${short(height)}h${-short(width)}z`;
  const lefts = columns.map((_, column) => `M${short(inset(place(0, column)).x)},`);
  const [fills, ghosts]: { colour: Paint; path: string }[][] = [[], []];
  const marks: JSX.Element[] = [];
  cells.forEach((row, step) => {
    const rest = short(inset(place(step, 0)).y) + sides;
    row.forEach((cell, index) => {
      if (!cell) return;
      const { value, ghost = value } = cell;
      const own = columns[index].scale ?? scale;
      const colour = paint(value, own, palette);
      const box = (): Box => inset(place(step, index));
      fills.push({ colour, path: lefts[index] + rest });
      // A corner of the cell's own colour would show only as a seam.
      if (Math.abs(ghost - value) >= 0.02 * own.max)
        ghosts.push({ colour: paint(ghost, own, palette), path: ghostCorner(box()) });
      const ink = colour.fillOpacity > 0.6 ? palette.paper : palette.text;
      for (const mark of cell.marks ?? [])
        marks.push(<CellMark key={`${step} ${index} ${mark}`} box={box()} colour={ink} {...{ mark, palette }} />);
    });
  });

  return (
    <g>
      {painted(fills, palette.panel)}
      {painted(ghosts, palette.panel)}
      {marks}
      {columns.map(({ label, emphasis, divided }, column) => {
        const box = place(0, column);
        const x = centre(box).x + (slant === 90 ? 3.5 : slant ? 1 : 0);
        return (
          <g key={column}>
            {divided && <path d={`M${box.x},${plot.y - 3}v${plot.height + 4}`} stroke={palette.muted} />}
            <ColumnLabel
              {...{ label, x, slant }}
              y={plot.y - 6}
              fill={palette[emphasis ?? "muted"]}
              bold={Boolean(emphasis)}
            />
          </g>
        );
      })}
    </g>
  );
}
