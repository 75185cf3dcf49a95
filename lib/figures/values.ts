import { percent, signed } from "../base/format.ts";
import type {
  Cell,
  DumbbellChart,
  DumbbellPanel,
  Estimated,
  Figure,
  Heatmap,
  LineChart,
  Mark,
  Range,
} from "./figure.ts";

export const MARK_NAMES: Record<Mark, string> = {
  robustness: "Robustness Head",
  influential: "Influential Head",
  robustnessTie: "near tie for Robustness Head",
  influentialTie: "near tie for Influential Head",
  masked: "masked",
  selected: "attention shown",
  patched: "patch applied",
  filter: "selects the error words",
};

/** What a tooltip shows, and a screen reader says, of one place in a figure. */
export interface Description {
  title: string;
  lines: [name: string, value: string][];
}

export function fixed(value: number, digits: number): string {
  return signed(value, digits).replace("+", "");
}

/** Says which of several maps a text is about. */
export function captioned(figure: Figure, text: string): string {
  return figure.kind === "heatmap" && figure.caption ? `${figure.caption.text}: ${text}` : text;
}

function describeCell({ scale, digits }: Heatmap, cell: Cell | null): Description["lines"] {
  if (!cell) return [["no value", ""]];
  const { value, ghost, marks = [], details = {} } = cell;
  const lines: Description["lines"] = [[scale.name, fixed(value, digits)]];
  if (ghost !== undefined) lines.push(["unmasked", fixed(ghost, digits)], ["change", signed(value - ghost, digits)]);
  for (const [name, detail] of Object.entries(details)) lines.push([name, fixed(detail, digits)]);
  return [...lines, ...marks.map((mark): [string, string] => [MARK_NAMES[mark], ""])];
}

function describeStep({ series, bands, digits }: LineChart, step: number): Description["lines"] {
  const range = ([low, high]: Range): string => `${fixed(low, digits)} to ${fixed(high, digits)}`;
  const lines = series.flatMap(({ name, values, intervals }): Description["lines"] => {
    const [value, interval] = [values[step], intervals?.[step]];
    return value == null ? [] : [[name, fixed(value, digits) + (interval ? ` (${range(interval)})` : "")]];
  });
  return [...lines, ...bands.map(({ name, ranges }): [string, string] => [name, range(ranges[step])])];
}

export function panelValue({ isShare, decimals = 1 }: DumbbellPanel, value: number, moreDigits = 0): string {
  return isShare ? percent(value) : fixed(value, decimals + moreDigits);
}

function describeRow({ panels }: DumbbellChart, step: number): Description["lines"] {
  return panels.flatMap((panel): Description["lines"] => {
    const cell = panel.cells[step];
    if (typeof cell === "string") return [[panel.title, cell]];
    const written = (value: number): string => panelValue(panel, value, 1);
    const told = ({ value, interval }: Estimated): string =>
      written(value) + (interval ? ` (${interval.map(written).join(" to ")})` : "");
    const own: [string, string] = [`${panel.title}${cell.answer ? `: ${cell.answer}` : ""}, N = ${cell.n}`, told(cell)];
    return cell.against ? [own, [`\u2003${panel.againstName}`, told(cell.against)]] : [own];
  });
}

export function describe(figure: Figure, step: number, column: number): Description {
  const { name } = figure.steps[step];
  if (figure.kind === "dumbbells") return { title: name, lines: describeRow(figure, step) };
  const notes = figure.notes.flatMap((note): Description["lines"] =>
    note.name && note.values[step] ? [[note.name, note.values[step]]] : [],
  );
  return figure.kind === "lines"
    ? { title: name, lines: [...describeStep(figure, step), ...notes] }
    : {
        title: captioned(figure, `${name}, ${figure.columns[column].name}`),
        lines: [...describeCell(figure, figure.cells[step][column]), ...notes],
      };
}

export type TableRow = (string | number | null)[];

function heatmapTable({ steps, columnsName, columns, cells, scale, notes }: Heatmap): TableRow[] {
  const all = cells.flat().filter((cell) => cell !== null);
  const details = [...new Set(all.flatMap((cell) => Object.keys(cell.details ?? {})))];
  const extra: [string, (cell: Cell) => TableRow[number]][] = [
    ["unmasked", ({ ghost }) => ghost ?? null],
    ...details.map((name): [string, (cell: Cell) => number | null] => [name, (cell) => cell.details?.[name] ?? null]),
    ["marks", ({ marks = [] }) => marks.map((mark) => MARK_NAMES[mark]).join("; ") || null],
  ];
  const numbered = columns.some(({ position }) => position);
  const used = extra.filter(([, read]) => all.some((cell) => read(cell) !== null));
  return [
    [
      "layer",
      columnsName,
      ...(numbered ? ["position", "description"] : []),
      scale.name,
      ...used.map(([name]) => name),
      ...notes.map(({ name }) => name),
    ],
    ...cells.flatMap((row, step) =>
      row.map((cell, column) => [
        steps[step].label,
        columns[column].label,
        ...(numbered ? [columns[column].position ?? null, columns[column].name] : []),
        cell?.value ?? null,
        ...used.map(([, read]) => cell && read(cell)),
        ...notes.map(({ values }) => values[step]),
      ]),
    ),
  ];
}

function lineTable({ steps, stepsName, series, bands, notes, spelt }: LineChart): TableRow[] {
  type Named = [string, (string | number | null | undefined)[]];
  const ends = (name: string, ranges: (Range | null)[]): Named[] =>
    ["low", "high"].map((end, index) => [`${name} ${end}`, ranges.map((range) => range?.[index])]);
  const columns: Named[] = [
    ...series.flatMap(({ name, values, intervals }): Named[] => [
      [name, values],
      ...(intervals ? ends(`${name}, 95%`, intervals) : []),
    ]),
    ...bands.flatMap(({ name, ranges }) => ends(`${name},`, ranges)),
    ...(spelt ? notes : []).flatMap(({ name, values }): Named[] => (name ? [[name, values]] : [])),
  ];
  return [
    [stepsName, ...columns.map(([name]) => name)],
    ...steps.map(({ label }, step) => [label, ...columns.map(([, values]) => values[step] ?? null)]),
  ];
}

function dumbbellTable({ steps, stepsName, panels }: DumbbellChart): TableRow[] {
  const numbers = (one?: Estimated): TableRow => [one?.value ?? null, ...(one?.interval ?? [null, null])];
  const withEnds = (name: string): string[] => [name, `${name}, 95% low`, `${name}, 95% high`];
  return [
    [stepsName, "question", "answer", "measure", "N", ...withEnds("errors"), "set against", ...withEnds("theirs")],
    ...steps.flatMap(({ label }, step) =>
      panels.map(({ title, valueName, againstName, cells }): TableRow => {
        const cell = cells[step];
        const [drawn, answer] = typeof cell === "string" ? [undefined, cell] : [cell, cell.answer ?? null];
        const against = [drawn?.against ? againstName : null, ...numbers(drawn?.against)];
        return [label, title, answer, valueName, drawn?.n ?? null, ...numbers(drawn), ...against];
      }),
    ),
  ];
}

/** Every number of a figure, under a header row. A heatmap has a row for each cell. */
export function figureTable(figure: Figure): TableRow[] {
  if (figure.kind === "dumbbells") return dumbbellTable(figure);
  return figure.kind === "lines" ? lineTable(figure) : heatmapTable(figure);
}
