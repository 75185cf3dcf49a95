import { shortened } from "../../lib/base/format.ts";
import type { Figure } from "../../lib/figures/figure.ts";

export const FONT_SIZE = 11;
export const LEFT = 32;
export const NOTE_WIDTH = 38;
const MIN_CELL = 10.5;
const MAX_CELL = 52;
const LABEL_CHARACTERS = 10;
const LINE_CHART_HEIGHT = 230;

/** The room that a figure is given. Figures side by side line up if they share `top` and `rowHeight`. */
export interface Frame {
  width: number;
  top?: number;
  rowHeight?: number;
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

export function columnLabel(label: string): string {
  return shortened(label, LABEL_CHARACTERS);
}

export function rowHeightFor(layers: number): number {
  return Math.max(20, Math.min(34, Math.floor(260 / (layers + 1))));
}

export function geometryOf(figure: Figure, frame: Frame): Geometry {
  const steps = figure.steps.length;
  if (figure.kind === "lines" && !figure.downward) {
    const plot = { x: 40, y: 24, width: frame.width - 44, height: LINE_CHART_HEIGHT };
    const width = plot.width / steps;
    const place = (step: number): Box => ({ ...plot, x: plot.x + step * width, width });
    return {
      width: frame.width,
      height: plot.y + plot.height + 36,
      plot,
      columns: 1,
      across: true,
      slant: 0,
      place,
    };
  }

  const labels = figure.kind === "heatmap" ? figure.columns.map(({ label }) => textWidth(columnLabel(label))) : [0];
  const notesWidth = figure.notes.length * NOTE_WIDTH + (figure.kind === "lines" ? 8 : 0);
  const room = frame.width - LEFT - Math.max(notesWidth, 2);
  const width = figure.kind === "lines" ? room : Math.max(MIN_CELL, Math.min(MAX_CELL, room / labels.length));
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
