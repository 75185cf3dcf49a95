import { UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { firstOf } from "../../base/windows.ts";
import { SAMPLE_SIZE, type TextFile } from "../lines/text-file.ts";
import { ChoiceNeeded, type Remedy } from "../reading-error.ts";
import { columnTitle, FIRST_ROWS, type Layout, noteOn, type Preview, type Role } from "../reading.ts";
import { cellOf, isText, mostly } from "./cells.ts";
import { findDelimiter, findHead, type Head } from "./layout.ts";
import { hasWritersQuotes } from "./quotes.ts";
import { isFilled, readRows, type Row, writtenRow } from "./rows.ts";

/** The cells of a file of any format, before anything is made of them. */
export interface Grid {
  name: string;
  format: string;
  /** The columns' names, in a format that has them apart from its rows. */
  names?: string[];
  /** Reads from the start at every call. */
  rows(): AsyncIterable<Row> | Iterable<Row>;
  facts(): Pick<Layout, "encoding" | "notes">;
}

/** A grid without its title and its header. */
export interface Table extends Preview {
  name: string;
  format: string;
  header: string[] | null;
  /** The line that must stand above any copy of its rows, if one must. */
  heading?: string;
  width: number;
  /** The first rows that hold anything. */
  sample: Row[];
  /** Blank ones too. Reads from the start at every call. */
  rows(): AsyncGenerator<Row>;
  /** Complete once the rows have been read through. */
  layout(columns: Columns): Layout;
}

/** Indexes into a row's cells, in the order of the `columns` option. */
export type Columns = Partial<Record<Role, number>>;

export async function delimitedGrid(file: TextFile): Promise<Grid> {
  const { delimiter, width } = await findDelimiter(file.sample);
  const isTabbed = delimiter === "\t" && (width > 1 || !/\.csv(\.gz)?$/i.test(file.name));
  const quoted = isTabbed ? await hasWritersQuotes(file.lines(), width) : !delimiter.includes("|");
  const format = width === 1 ? "one column" : delimiter === "\t" ? "TSV" : quoted ? "CSV" : "columns split by |||";
  function facts(): ReturnType<Grid["facts"]> {
    const { encoding, notes } = file.facts();
    const unquoted = quoted && isTabbed ? ["a spreadsheet's quotation marks around cells removed"] : [];
    return { encoding, notes: [...notes, ...unquoted] };
  }
  return { name: file.name, format, rows: () => readRows(file.lines(), { delimiter, quoted }), facts };
}

export interface TableOptions {
  /** The user's choice. A row that has these names is the header. */
  columns?: string[];
  /** Whether a TSV's first row may be a header by its looks alone. In a parallel corpus it is as likely a headline. */
  trustLooks?: boolean;
}

export async function openTable(grid: Grid, options: TableOptions): Promise<Table> {
  const { name, format } = grid;
  async function* all(): AsyncGenerator<Row> {
    yield* grid.rows();
  }
  const first = await firstOf(all(), SAMPLE_SIZE, isFilled);
  if (first.length === 0) throw new UserError(`${name} is empty.`);
  const head = grid.names ? null : headOf(first, format, options);
  const header = grid.names ?? (head!.header === "none" ? null : head!.start.cells.map((cell) => cell.trim()));
  const firstLine = head ? head.start.line + Number(header !== null) : 1;
  const repeatsHeader = (row: Row): boolean =>
    !!head && header?.length === row.cells.length && header.every((cell, column) => cell === cellOf(row, column));

  const sample = first.filter((row) => row.line >= firstLine && !row.fault && !repeatsHeader(row));
  const width = header?.length ?? head!.width;
  const offered = offeredOf(header ?? Array<string>(width).fill(""));
  const firstRows = sample.slice(0, FIRST_ROWS).map((row) => offered.map((_, column) => cellOf(row, column)));

  let met = { repeated: 0, joined: 0 };
  async function* rows(): AsyncGenerator<Row> {
    const counts = (met = { repeated: 0, joined: 0 });
    for await (const row of grid.rows()) {
      if (row.line < firstLine) continue;
      if (row.joined) counts.joined++;
      if (repeatsHeader(row)) counts.repeated++;
      else yield row;
    }
  }

  function layout(chosen: Columns): Layout {
    const { encoding, notes } = grid.facts();
    const titles = head ? first.indexOf(head.start) : 0;
    const columns = Object.entries(chosen).flatMap(([role, index]) =>
      index === undefined ? [] : [{ role: role as Role, column: offered[index] ?? String(index + 1) }],
    );
    return {
      ...{ name, format, encoding, offered, firstRows, columns },
      notes: [
        ...(header || width === 1 ? [] : ["no header"]),
        ...noteOn(titles, "title row", "passed over"),
        ...noteOn(met.repeated, "repeated header", "passed over"),
        ...noteOn(met.joined, "row", "with a line break inside quotation marks"),
        ...notes,
      ],
    };
  }
  const above = head ? header && head.start : format !== "JSON Lines" && { cells: header! };
  const heading = above ? writtenRow(above) : undefined;
  return { name, format, header, heading, width, offered, firstRows, sample, rows, layout };
}

function headOf(rows: Row[], format: string, { columns = [], trustLooks }: TableOptions): Head {
  const head = findHead(rows);
  const names = columns.filter((column) => column !== "" && !isNumber(column));
  const hasNames = ({ cells }: Row): boolean => names.every((name) => cells.some((cell) => isSameName(cell, name)));
  const named = names.length > 0 && rows.find(hasNames);
  if (named) return { start: named, header: "known", width: named.cells.length };
  if (head.header !== "likely" || format !== "TSV" || trustLooks) return head;
  const below = rows.slice(rows.indexOf(head.start) + 1);
  const namesNumbers = head.start.cells.some((cell, column) => isText(cell) && !mostly(below, column, isText));
  return namesNumbers ? head : { ...head, header: "none" };
}

const isNumber = (column: string): boolean => /^\d+$/.test(column);
export const isSameName = (a: string, b: string): boolean =>
  a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();

/** A name serves only if it can stand for its column in a list with commas. */
export function offeredOf(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  const serves = (name: string): boolean =>
    /^[^,]+$/.test(name) && !isNumber(name) && counts.get(name.toLowerCase()) === 1;
  return names.map((name, column) => (serves(name) ? name : String(column + 1)));
}

const ROLE_NAMES: Partial<Record<Role, string>> = {
  sentence: "the sentences",
  source: "the source",
  target: "the target",
};

/** "Not sure: choose", with `cause` as its first sentence. */
export function choiceNeeded(
  { offered, firstRows }: Preview,
  roles: Role[],
  cause: string,
  also: Remedy[] = [],
): ChoiceNeeded {
  const [first, second] = roles.map((role) => ROLE_NAMES[role] ?? `the ${role} sentence`);
  const request = `Choose the column of ${first}${second ? ` and that of ${second}` : ""}.`;
  return new ChoiceNeeded(`${cause} ${request}`, { offered, firstRows, roles }, ["columns", ...also]);
}

export function listed({ offered }: Preview, columns: number[]): string {
  return new Intl.ListFormat("en").format(columns.map((column) => columnTitle(offered[column])));
}

/** The user's columns, by name or by number from 1. The first `needed` roles must have one. */
export function pickColumns(
  table: Preview & { name: string },
  given: string[],
  roles: Role[],
  needed: number,
): Columns {
  const { name, offered } = table;
  const refuse = (cause: string): ChoiceNeeded => choiceNeeded(table, roles.slice(0, needed), cause);
  if (given.length < needed || given.length > roles.length) {
    throw refuse(`${counted(given.length, "column")} cannot be ${roles.join(", ")}.`);
  }
  const picked = given.map((column, place) => {
    if (column === "" && place >= needed) return undefined;
    // JSON's "translation.en" may be called "en".
    const ending = offered.filter((own) => isSameName(own.split(".").at(-1)!, column));
    const index = isNumber(column)
      ? Number(column) - 1
      : offered.findIndex((own) => isSameName(own, ending.length === 1 ? ending[0] : column));
    if (!(index in offered)) throw refuse(`${name} has no column ${isNumber(column) ? column : columnTitle(column)}.`);
    return index;
  });
  const used = picked.filter((index) => index !== undefined);
  if (new Set(used).size < used.length) throw refuse("One column cannot be used twice.");
  return Object.fromEntries(picked.map((index, place) => [roles[place], index]));
}

/** Why a row's cells cannot be trusted to be in their columns. */
export function rowFault({ cells, fault }: Row, { format }: Table, width: number): string | undefined {
  // A workbook's cells cannot have shifted, so a further one is a note.
  if (fault || cells.length <= width || format === "Excel") return fault;
  const advice = format === "CSV" ? " (a sentence with a delimiter in it needs quotation marks)" : "";
  return `${cells.length} columns, not ${width}${advice}`;
}
