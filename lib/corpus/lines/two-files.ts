import type { Layout, Role } from "../reading.ts";
import { offeredOf, pickColumns } from "../table/table.ts";
import { type GoldLine, type KnownFile, type LineOptions, openLineFile, sideBySide } from "./line-file.ts";

/** Two files that match line for line, as two columns. */
export interface TwoFiles {
  /** In the order of their roles. */
  files: KnownFile[];
  layout: Layout;
  /** A line from each, in the order of their roles. Reads from the start at every call. */
  rows(): AsyncGenerator<GoldLine[]>;
}

/** The first file has the first role, unless `columns` puts them the other way round. */
export async function openTwoFiles(
  given: [KnownFile, KnownFile],
  roles: Role[],
  { columns, format, asReference }: Pick<LineOptions, "columns" | "format" | "asReference">,
): Promise<TwoFiles> {
  const options = { format, asReference, oneOfTwo: true };
  const opened = [await openLineFile(given[0], options), await openLineFile(given[1], options)];
  const readings = opened.map(({ reading }) => reading);
  const name = given.map((file) => file.name).join(" and ");
  const offered = offeredOf(given.map((file) => file.name));
  const firstRows: string[][] = [];
  for await (const row of sideBySide(opened).rows()) {
    if (firstRows.push(row.map(({ text }) => text)) >= readings[0].firstRows.length) break;
  }
  const picked = columns && pickColumns({ name, offered, firstRows }, columns, roles, 2);
  const order = roles.map((role, place) => picked?.[role] ?? place);
  const both = (key: "format" | "encoding"): string =>
    [...new Set(readings.flatMap((one) => one[key] ?? []))].join(" and ");
  const layout = {
    ...{ name, offered, firstRows, format: both("format"), encoding: both("encoding") || null },
    columns: roles.map((role, place) => ({ role, column: offered[order[place]] })),
    notes: readings.flatMap((reading) => reading.notes.map((note) => `in ${reading.name}, ${note}`)),
  };
  return { files: order.map((side) => given[side]), layout, rows: sideBySide(order.map((side) => opened[side])).rows };
}
