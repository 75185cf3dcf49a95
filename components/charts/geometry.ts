import { leastIndex, scaleLinear, type ScaleLinear } from "d3";
import { sum } from "../../lib/base/arrays.ts";
import { shortened } from "../../lib/base/format.ts";
import type { DumbbellChart, Figure, Heatmap, LineChart } from "../../lib/figures/figure.ts";

export const FONT_SIZE = 11;
export const LEFT = 32;
export const NOTE_WIDTH = 38;
export const ACROSS_TICKS = 5;
/** The least width and height of what a pointer must hit, as WCAG has it. */
export const TARGET = 24;
const FINGER = 44;
/** Of a word's column, since a sentence can be of any length. */
const MIN_CELL = 10.5;
const MAX_CELL = 52;
const LABEL_CHARACTERS = 10;
const LINE_CHART_HEIGHT = 230;
/** Of a line of notes under steps that run across. */
export const NOTE_HEIGHT = 15;
/** Such charts share a row with maps, which are lower. */
const LOW_CHART_HEIGHT = 170;
const WORD_CHARACTERS = 24;
const POINT_SIZE = 14;

/** The room that a figure is given. Figures side by side line up if they share `top` and `rowHeight`. */
export interface Frame {
  width: number;
  top?: number;
  rowHeight?: number;
  /** Every column stays wide enough to be hit, as a head's always does, even if the map must then scroll. */
  wideColumns?: boolean;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Geometry {
  /** Wider than the frame if the columns cannot fit. */
  width: number;
  height: number;
  plot: Box;
  /** How many places a step has: a heatmap's columns, or 1. */
  columns: number;
  /** Steps run from left to right, not downward. */
  across: boolean;
  /** How far the column labels are turned, in degrees. */
  slant: number;
  place(step: number, column: number): Box;
  /** Where the places are not even: the one nearest to a point of the drawing. */
  locate?(x: number, y: number): { step: number; column: number };
}

const EMS = new Map([
  ...[..." .,:;'!|()iljtfrI"].map((character) => [character, 0.33] as const),
  ...[..."ABCDEFGHJKLMNOPQRSTUVWXYZmw%"].map((character) => [character, 0.72] as const),
]);

/** An estimate, since the command line has no browser to measure text with. */
export function textWidth(text: string, size: number = FONT_SIZE): number {
  let ems = 0;
  for (const character of text) ems += EMS.get(character) ?? (character < "\u2e80" ? 0.59 : 1.05);
  return ems * size;
}

export function wrap(text: string, width: number, size: number): string[] {
  const lines = [""];
  // A run with no spaces breaks every 40 characters.
  for (const piece of text.match(/\S{1,40}\s*/gu) ?? []) {
    if (textWidth(lines[lines.length - 1] + piece, size) > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.filter(Boolean);
}

export function columnLabel(label: string): string {
  return shortened(label, LABEL_CHARACTERS);
}

export function rowHeightFor(layers: number): number {
  return Math.max(TARGET, Math.min(34, Math.floor(260 / (layers + 1))));
}

/** On a phone: as high as a finger is wide, unless the map would then run over several screens. */
export function touchRowHeightFor(layers: number): number {
  return Math.max(TARGET, Math.min(FINGER, Math.floor(360 / layers)));
}

/** On a phone, for a deep model's chart that is only read: as low as a line of its numbers may be. */
export const READING_ROW = 13;

/** Such a model's charts fill a window by themselves, so nothing is gained by squeezing their rows. */
export function isDeep(layers: number): boolean {
  return layers > 12;
}

/** The least that shows so many columns of heads without scrolling. */
export function headGridWidth(columns: number): number {
  return LEFT + columns * TARGET + 2;
}

export function isHeadGrid(figure: Figure): figure is Heatmap {
  return figure.kind === "heatmap" && figure.columnsName === "head" && !figure.scatter;
}

export function wordLabel(label: string): string {
  return shortened(label, WORD_CHARACTERS);
}

/** Room for the value axis's labels, which grow long on a narrow range, as in "−0.005", and for those of the lines under words. */
function gutterFor({ domain, logarithmic, spelt, notes }: LineChart): number {
  const scale = scaleLinear().domain(domain);
  const labels = logarithmic ? [] : scale.ticks(ACROSS_TICKS).map(scale.tickFormat(ACROSS_TICKS));
  const ofNotes = spelt ? notes.map(({ label }) => textWidth(label, 10)) : [];
  return Math.max(40, ...[...labels.map((label) => textWidth(label)), ...ofNotes].map((width) => Math.ceil(width) + 8));
}

function acrossGeometry(chart: LineChart, frame: Frame): Geometry {
  const { steps, notes, spelt } = chart;
  const lines = notes.filter(({ label }) => label);
  const gutter = gutterFor(chart);
  const room = frame.width - gutter - 4;
  const needs = steps.map(({ label }, step) =>
    spelt
      ? 10 + Math.max(...[label, ...lines.map(({ values }) => values[step])].map((text) => textWidth(wordLabel(text))))
      : 0,
  );
  const spare = Math.max(0, room - sum(needs)) / steps.length;
  const edges = [0];
  for (const need of needs) edges.push(edges.at(-1)! + need + spare);
  const plot = {
    x: gutter,
    y: 24,
    width: Math.max(room, sum(needs)),
    height: lines.length > 0 ? LOW_CHART_HEIGHT : LINE_CHART_HEIGHT,
  };
  return {
    width: Math.floor(plot.width + gutter + 4),
    height: plot.y + plot.height + 21 + NOTE_HEIGHT * Math.max(1, lines.length),
    plot,
    columns: 1,
    across: true,
    slant: 0,
    place: (step) => ({ ...plot, x: plot.x + edges[step], width: needs[step] + spare }),
    locate: (x) => ({
      step: Math.max(
        0,
        edges.findLastIndex((edge) => plot.x + edge <= x),
      ),
      column: 0,
    }),
  };
}

/** A scatter's axes, which always take in 0. */
export function scatterScales({ cells, scatter }: Heatmap, plot: Box): Record<"x" | "y", ScaleLinear<number, number>> {
  const points = cells.flat().filter((cell) => cell !== null);
  function fit(values: number[], range: number[]): ScaleLinear<number, number> {
    const [low, high] = [Math.min(0, ...values), Math.max(1e-3, ...values)];
    return scaleLinear([low - 0.06 * (high - low), high + 0.1 * (high - low)], range);
  }
  const { across, noise = 0 } = scatter!;
  return {
    x: fit(
      points.map(({ details }) => details![across]),
      [plot.x, plot.x + plot.width],
    ),
    y: fit([-noise, noise, ...points.map(({ value }) => value)], [plot.y + plot.height, plot.y]),
  };
}

function scatterGeometry(figure: Heatmap, frame: Frame): Geometry {
  const { cells, columns, scatter } = figure;
  const plot = { x: 40, y: 24, width: frame.width - 54, height: LINE_CHART_HEIGHT };
  const scales = scatterScales(figure, plot);
  function place(step: number, column: number): Box {
    const { value = 0, details } = cells[step][column] ?? {};
    const [x, y] = [scales.x(details?.[scatter!.across] ?? 0), scales.y(value)].map(
      (middle) => middle - POINT_SIZE / 2,
    );
    return { x, y, width: POINT_SIZE, height: POINT_SIZE };
  }
  function locate(x: number, y: number): { step: number; column: number } {
    const places = cells.flatMap((row, step) => row.flatMap((cell, column) => (cell ? [{ step, column }] : [])));
    const middles = places.map(({ step, column }) => centre(place(step, column)));
    return (
      places[leastIndex(middles, (middle) => Math.hypot(middle.x - x, middle.y - y)) ?? 0] ?? { step: 0, column: 0 }
    );
  }
  return {
    width: frame.width,
    height: plot.y + plot.height + 36,
    plot,
    columns: columns.length,
    across: true,
    slant: 0,
    place,
    locate,
  };
}

export const DUMBBELL = { inset: 10, labelSize: 13, sizeWidth: 40, panelGap: 30, titleLine: 16, nameLine: 13 };
const [LEAST_LABEL, MOST_LABEL] = [96, 230];

export interface DumbbellLayout {
  /** The panels leave no room beside them for their rows' labels and numbers, which go above and below. */
  compact: boolean;
  /** An answer stands over its numbers, and not before them. */
  stacked: boolean;
  labelWidth: number;
  /** Where the first panel starts. */
  start: number;
  panelWidth: number;
  titleSize: number;
  /** By panel, in lines. */
  headings: { title: string[]; valueName: string[] }[];
}

export function dumbbellLayout({ steps, panels }: DumbbellChart, width: number): DumbbellLayout {
  const { inset, labelSize, sizeWidth, panelGap } = DUMBBELL;
  const compact = width < 760;
  const longest = Math.max(LEAST_LABEL, ...steps.map(({ label }) => textWidth(label, labelSize)));
  const labelWidth = compact ? width - sizeWidth - 3 * inset : Math.min(MOST_LABEL, width / 5, longest);
  const start = compact ? inset : inset + labelWidth + sizeWidth + 28;
  // The last panel needs no gap after it.
  const panelWidth = (width - start + (compact ? 0 : panelGap / 2)) / panels.length;
  const titleSize = compact ? 13 : 14;
  const headings = panels.map(({ title, valueName }) => ({
    title: wrap(title, panelWidth - 8, titleSize),
    valueName: wrap(valueName, panelWidth - 10, FONT_SIZE),
  }));
  return { compact, stacked: panelWidth < (compact ? 135 : 360), labelWidth, start, panelWidth, titleSize, headings };
}

function dumbbellGeometry(figure: DumbbellChart, { width }: Frame): Geometry {
  const { compact, stacked, headings } = dumbbellLayout(figure, width);
  const { titleLine, nameLine } = DUMBBELL;
  const rows = figure.steps.length;
  const top =
    33 + Math.max(...headings.map(({ title, valueName }) => titleLine * title.length + nameLine * valueName.length));
  const height = compact ? (stacked ? 73 : 60) : Math.max(stacked ? 34 : 28, Math.min(60, Math.floor(380 / rows)));
  const plot = { x: 0, y: top, width, height: height * rows };
  return {
    width,
    height: top + plot.height + 2,
    plot,
    columns: 1,
    across: false,
    slant: 0,
    place: (step) => ({ ...plot, y: top + step * height, height }),
  };
}

export function geometryOf(figure: Figure, frame: Frame): Geometry {
  if (figure.kind === "dumbbells") return dumbbellGeometry(figure, frame);
  if (figure.kind === "lines" && !figure.downward) return acrossGeometry(figure, frame);
  if (figure.kind === "heatmap" && figure.scatter) return scatterGeometry(figure, frame);

  const steps = figure.steps.length;
  const labels = figure.kind === "heatmap" ? figure.columns.map(({ label }) => textWidth(columnLabel(label))) : [0];
  const notesWidth = figure.notes.length * NOTE_WIDTH + (figure.kind === "lines" ? 8 : 0);
  const room = frame.width - LEFT - Math.max(notesWidth, 2);
  const least = frame.wideColumns || isHeadGrid(figure) ? TARGET : MIN_CELL;
  const width = figure.kind === "lines" ? room : Math.max(least, Math.min(MAX_CELL, room / labels.length));
  const slant = Math.max(...labels) <= width - 2 ? 0 : width < 16 ? 90 : 58;
  const height = frame.rowHeight ?? rowHeightFor(steps - 1);
  const captionRoom = figure.kind === "heatmap" && figure.caption ? 16 : 0;
  const top = frame.top ?? (slant ? 14 + captionRoom + Math.sin((slant * Math.PI) / 180) * Math.max(...labels) : 36);
  const plot = { x: LEFT, y: top, width: width * labels.length, height: height * steps };
  return {
    width: Math.max(frame.width, Math.floor(plot.x + plot.width + notesWidth)),
    height: plot.y + plot.height + 2,
    plot,
    columns: labels.length,
    across: false,
    slant,
    place: (step, column) => ({ x: plot.x + column * width, y: plot.y + step * height, width, height }),
  };
}

export function centre({ x, y, width, height }: Box): { x: number; y: number } {
  return { x: x + width / 2, y: y + height / 2 };
}
