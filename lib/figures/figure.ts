// A figure is plain data. The page, the SVG and PNG exports, the CSV and the text alternative all come from it.

/** Each named one means the same everywhere; `chosen` and `compared` are two variants. The letters only tell studies apart. */
export type Ink =
  | "text"
  | "muted"
  | "clean"
  | "noisy"
  | "masked"
  | "control"
  | "attention"
  | "gain"
  | "loss"
  | "chosen"
  | "compared"
  | "a"
  | "b"
  | "c"
  | "d"
  | "e";

/** For a band of rounding noise, which must not look like a corpus's grey one. */
export const NOISE_INK: Ink = "c";

export const SERIES_INKS: readonly Ink[] = ["a", "b", "c", "d", "e"];

/** A point on the axis that the charts share. */
export interface Step {
  label: string;
  /** As in "Layer 3", for tooltips and tables. */
  name: string;
  /** Steps with the same state highlight together. */
  state?: number;
  /** False gives it a label on the axis, and true none. If left out, as many are labelled as have room. */
  minor?: boolean;
}

/** A column of text beside the rows or, where the steps run across, a line under them. With no label, it is not drawn. */
export interface Note {
  label: string;
  /** For tooltips and tables. Empty if the note only repeats what they hold. */
  name: string;
  values: string[];
  ink?: Ink;
}

export type Mark =
  "robustness" | "influential" | "robustnessTie" | "influentialTie" | "masked" | "selected" | "patched" | "filter";
export type Dash = "solid" | "dashed" | "dotted";

export type LegendEntry = { label: string } & (
  | { symbol: Mark | "ghost" }
  | { symbol: "line" | "point"; ink: Ink; dash: Dash; round?: number }
  | { symbol: "band"; ink: Ink; layers?: number }
  | { symbol: "ramp"; scale: Scale }
);

interface Common {
  /** For file names. */
  id: string;
  title: string;
  /** One computed sentence that reads the figure. */
  reading: string;
  /** What a figure that stands alone must say of its model, mask and input. */
  context: string[];
  steps: Step[];
  /** Decimal places for a tooltip. */
  digits: number;
  notes: Note[];
  /** More than the scale or the series give. */
  legend: LegendEntry[];
  /** What to bring into view if the figure is too wide: a column, or a step where those run across. */
  focus?: number;
}

/** Colour deepens from 0 to `max`, and in `negativeInk` from 0 to `-max`. */
export interface Scale {
  name: string;
  max: number;
  ink: Ink;
  negativeInk?: Ink;
}

export interface Cell {
  value: number;
  /** The value with no head masked. */
  ghost?: number;
  marks?: Mark[];
  /** Other values of the same cell, by name. */
  details?: Record<string, number>;
}

export interface Column {
  label: string;
  name: string;
  /** A word's place in the noisy sentence, from 1. */
  position?: number;
  /** Sets the label in bold, in this ink. */
  emphasis?: Ink;
  /** Colours the cells, in place of the figure's scale. */
  scale?: Scale;
  /** Draws a rule before this column. */
  divided?: boolean;
}

/** Steps are its rows. */
export interface Heatmap extends Common {
  kind: "heatmap";
  /** What a column is, as in "head". */
  columnsName: string;
  columns: Column[];
  /** By step, then column. Null is blank, which is not 0. */
  cells: (Cell | null)[][];
  scale: Scale;
  /** Names it among the maps that stand beside it. */
  caption?: { text: string; ink: Ink };
  /** The two maps that this one is the difference of. They are drawn before it, and share its legend. */
  sides?: Heatmap[];
  /** Draws each cell as a point: its value up, and the detail of this name across. `noise` is a band about 0. */
  scatter?: { across: string; noise?: number };
}

export type Range = readonly [low: number, high: number];

export interface Series {
  name: string;
  /** Stands for the name in the legend, where series that share it have one entry, in no colour if theirs differ. */
  short?: string;
  ink: Ink;
  dash: Dash;
  /** Tells apart series of one ink and dash, by the shape of their points. */
  round?: number;
  values: (number | null)[];
  /** 95%. */
  intervals?: (Range | null)[];
  /** Its intervals are in the tooltips and tables, but not drawn. */
  unshaded?: boolean;
}

export interface Band {
  name: string;
  ink: Ink;
  ranges: Range[];
}

export interface LineChart extends Common {
  kind: "lines";
  /** Steps run down, to line up with the rows of a heatmap, in place of across. */
  downward: boolean;
  /** Draws each value as a bar, on top of those of the series before. Steps then run across. */
  bars?: boolean;
  /** An upright line among the bars, at a share of their whole width. */
  rule?: { at: number; label: string };
  stepsName: string;
  valueName: string;
  domain: Range;
  series: Series[];
  bands: Band[];
  /** Marks the way to the last step. */
  lastStepNote?: string;
  /** The steps have no order, so no line joins their points, and an interval is a whisker. */
  unjoined?: boolean;
  /** An interval is a whisker though the points are joined. */
  whiskers?: boolean;
  /** The values are differences, so 0 gets a stronger line. */
  zeroLine?: boolean;
  logarithmic?: boolean;
  /** Most values lie between those that were measured, so only the last has a point. */
  interpolated?: boolean;
  /** The steps are words, and each is as wide as its text needs. */
  spelt?: boolean;
}

export interface Estimated {
  value: number;
  /** 95%. */
  interval: Range | null;
}

export type Answer = "yes" | "no" | "unclear";

/** A value of `n` errors, what it is set against, and what the two say to their panel's question. */
export interface Dumbbell extends Estimated {
  n: number;
  against?: Estimated;
  answer?: Answer;
}

export interface DumbbellPanel {
  title: string;
  valueName: string;
  againstName: string;
  againstInk: Ink;
  /** Its values are written as percentages. */
  isShare: boolean;
  /** Decimal places of any other value that is printed. A tooltip has one more. If left out, 1. */
  decimals?: number;
  domain: Range;
  /** By step. A few words say why a row has no value. */
  cells: (Dumbbell | string)[];
}

/** Steps are its rows, which its panels share. */
export interface DumbbellChart extends Common {
  kind: "dumbbells";
  stepsName: string;
  /** By step, how many errors it stands for. */
  sizes: number[];
  panels: DumbbellPanel[];
}

export type Figure = Heatmap | LineChart | DumbbellChart;

/** What is drawn for a figure, in order. */
export function drawingsOf(figure: Figure): Figure[] {
  return figure.kind === "heatmap" ? [...(figure.sides ?? []), figure] : [figure];
}
