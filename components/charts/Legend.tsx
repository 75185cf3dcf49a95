import type { JSX } from "react";
import { tabulate } from "../../lib/base/arrays.ts";
import { shortened } from "../../lib/base/format.ts";
import type { Figure, LegendEntry, Scale } from "../../lib/figures/figure.ts";
import { BAND_OPACITY } from "./LineMarks.tsx";
import { CellMark, CurvePoint, DASHES, ghostCorner } from "./Marks.tsx";
import { FONT_SIZE, textWidth } from "./geometry.ts";
import type { Palette } from "./palette.ts";

const LINE = 18;
const SYMBOL = 15;
const RAMP_STEPS = 10;
const RAMP_STEP = 6;

export interface LegendLayout {
  height: number;
  items: { entry: LegendEntry; x: number; y: number }[];
}

function rampEnds({ max, negativeInk }: Scale): [string, string] {
  return [negativeInk ? `−${max}` : "0", String(max)];
}

function symbolWidth(entry: LegendEntry): number {
  if (entry.symbol !== "ramp") return entry.symbol === "line" ? 22 : SYMBOL;
  return textWidth(rampEnds(entry.scale).join("")) + RAMP_STEPS * RAMP_STEP + 8;
}

function entriesOf(figure: Figure): LegendEntry[] {
  if (figure.kind === "dumbbells") return figure.legend;
  if (figure.kind === "lines" && figure.bars)
    return [
      ...figure.series.map(({ name, ink }): LegendEntry => ({ symbol: "band", label: name, ink })),
      ...figure.legend,
    ];
  if (figure.kind === "heatmap" && figure.scatter)
    return [
      { symbol: "point", ink: figure.scale.ink, dash: "solid", label: `a ${figure.columnsName}` },
      ...figure.legend,
    ];
  if (figure.kind === "heatmap")
    return [
      ...(figure.sides ? entriesOf(figure.sides[0]) : []),
      { symbol: "ramp", scale: figure.scale, label: figure.scale.name },
      ...figure.legend,
    ];
  const shortNames = new Map(
    figure.series.flatMap(({ short }) =>
      short ? [[short, figure.series.filter((other) => other.short === short)]] : [],
    ),
  );
  return [
    ...figure.series.flatMap(({ name, short, ink, dash, round }): LegendEntry[] =>
      short ? [] : [{ symbol: figure.unjoined ? "point" : "line", label: name, ink, dash, round }],
    ),
    ...[...shortNames].map(([label, [{ ink, dash }, ...others]]): LegendEntry => ({
      symbol: "line",
      label,
      ink: others.every((other) => other.ink === ink) ? ink : "muted",
      dash,
    })),
    // Each band is drawn over those of its ink before it, and so is darker.
    ...figure.bands.map(({ name, ink }, index): LegendEntry => ({
      symbol: "band",
      label: name,
      ink,
      layers: 1 + figure.bands.slice(0, index).filter((band) => band.ink === ink).length,
    })),
    ...figure.legend,
  ];
}

/** Flows a figure's legend into lines. */
export function layOutLegend(figure: Figure, width: number): LegendLayout {
  let [x, y] = [0, 0];
  const items = entriesOf(figure).map((whole) => {
    const room = width - symbolWidth(whole) - 5;
    const fitting = Math.floor((whole.label.length * room) / textWidth(whole.label));
    const entry = { ...whole, label: shortened(whole.label, Math.max(8, fitting)) };
    const length = symbolWidth(entry) + 5 + textWidth(entry.label);
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE];
    const item = { entry, x, y };
    // A symbol with no label shares the next one's.
    x += entry.label ? length + 12 : symbolWidth(entry);
    return item;
  });
  return { items, height: y + LINE };
}

function Ramp({ scale, palette }: { scale: Scale; palette: Palette }): JSX.Element {
  const [low, high] = rampEnds(scale);
  const start = textWidth(low) + 4;
  return (
    <>
      <text y={11.5}>{low}</text>
      <rect x={start} y={3} width={RAMP_STEPS * RAMP_STEP} height={9} fill={palette.panel} />
      {tabulate(RAMP_STEPS, (step) => {
        const share = step / (RAMP_STEPS - 1);
        const value = scale.negativeInk ? 2 * share - 1 : share;
        const fill = palette[value < 0 ? scale.negativeInk! : scale.ink];
        return (
          <rect
            key={step}
            x={start + step * RAMP_STEP}
            y={3}
            width={RAMP_STEP}
            height={9}
            fill={fill}
            fillOpacity={Math.abs(value)}
            shapeRendering="crispEdges"
          />
        );
      })}
      <text x={start + RAMP_STEPS * RAMP_STEP + 4} y={11.5}>
        {high}
      </text>
    </>
  );
}

function Sample({ entry, palette }: { entry: LegendEntry; palette: Palette }): JSX.Element {
  const box = { x: 0, y: 0, width: SYMBOL, height: SYMBOL };
  switch (entry.symbol) {
    case "ramp":
      return <Ramp scale={entry.scale} palette={palette} />;
    case "line":
      return (
        <>
          <path d="M0,7.5h22" stroke={palette[entry.ink]} strokeWidth={1.6} strokeDasharray={DASHES[entry.dash]} />
          <CurvePoint at={[11, 7.5]} ink={entry.ink} dash={entry.dash} round={entry.round} palette={palette} />
        </>
      );
    case "point":
      return <CurvePoint at={[9, 7.5]} ink={entry.ink} dash={entry.dash} round={entry.round} large palette={palette} />;
    case "band":
      return (
        <rect
          y={2}
          width={SYMBOL}
          height={11}
          fill={palette[entry.ink]}
          fillOpacity={entry.layers ? entry.layers * BAND_OPACITY : 1}
        />
      );
    case "ghost":
      return (
        <>
          <rect {...box} fill={palette.rule} />
          <path d={ghostCorner(box)} fill={palette.muted} />
        </>
      );
    default:
      return <CellMark mark={entry.symbol} box={box} colour={palette.text} palette={palette} />;
  }
}

export function Legend({ layout, palette }: { layout: LegendLayout; palette: Palette }): JSX.Element {
  return (
    <g fontSize={FONT_SIZE} fill={palette.muted}>
      {layout.items.map(({ entry, x, y }, index) => (
        <g key={index} transform={`translate(${x},${y + 1})`}>
          <Sample entry={entry} palette={palette} />
          <text x={symbolWidth(entry) + 5} y={11.5}>
            {entry.label}
          </text>
        </g>
      ))}
    </g>
  );
}
