import { extname } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { windowsOf } from "../../../base/windows.ts";
import { csvHeader, csvRecords } from "../csv.ts";
import type { ErrorRow } from "../row.ts";
import type { FlatTable, TableColumn, Value } from "../tables.ts";

/** Gives a file's bytes, a window of records at a time. */
type Encode = (columns: TableColumn[], windows: AsyncIterable<Value[][]>) => AsyncIterable<string | Uint8Array>;

/** Also Parquet's row group. */
const WINDOW = 2048;

const csv: Encode = async function* (columns, windows) {
  yield csvHeader(columns);
  for await (const records of windows) yield csvRecords(records);
};

const jsonLines: Encode = async function* (columns, windows) {
  const lineOf = (record: Value[]): string =>
    `${JSON.stringify(Object.fromEntries(columns.map(({ name }, index) => [name, record[index]])))}\n`;
  for await (const records of windows) yield records.map(lineOf).join("");
};

const PARQUET_TYPES = { text: "STRING", integer: "INT32", number: "DOUBLE" } as const;

const parquet: Encode = async function* (columns, windows) {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import("hyparquet-writer");
  const bytes = new ByteWriter();
  const schema = schemaFromColumnData({
    columnData: columns.map(({ name, type }) => ({ name, type: PARQUET_TYPES[type], data: [] })),
  });
  const writer = new ParquetWriter({ writer: bytes, schema });
  function drain(): Uint8Array {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  }
  for await (const records of windows) {
    const columnData = columns.map(({ name }, index) => ({ name, data: records.map((record) => record[index]) }));
    await writer.write({ columnData, rowGroupSize: WINDOW });
    yield drain();
  }
  await writer.finish();
  yield drain();
};

interface Format {
  encode: Encode;
  /** Of a file that starts with this text. It may throw. */
  columnNames(start: string, path: string): Promise<string[]> | string[];
}

const FORMATS = new Map<string, Format>([
  [".csv", { encode: csv, columnNames: (start) => start.split("\r\n", 1)[0].split(",") }],
  [".jsonl", { encode: jsonLines, columnNames: (start) => Object.keys(JSON.parse(start.split("\n", 1)[0]) as object) }],
  [".parquet", { encode: parquet, columnNames: parquetColumns }],
]);

async function parquetColumns(_: string, path: string): Promise<string[]> {
  const { asyncBufferFromFile, parquetMetadataAsync } = await import("hyparquet");
  return (await parquetMetadataAsync(await asyncBufferFromFile(path))).schema.slice(1).map(({ name }) => name);
}

function formatOf(path: string): Format {
  const format = FORMATS.get(extname(path).toLowerCase());
  if (format) return format;
  throw new UserError(`Cannot tell the format of ${path}. End its name with one of ${[...FORMATS.keys()].join(", ")}.`);
}

export async function columnNamesOf(path: string, start: string): Promise<string[]> {
  return formatOf(path).columnNames(start, path);
}

export function checkTableName(path: string): void {
  formatOf(path);
}

/** The bytes of a table, in the format that its path names. */
export function encodeTable(
  path: string,
  { columns, recordsOf }: FlatTable,
  rows: AsyncIterable<ErrorRow>,
): AsyncIterable<string | Uint8Array> {
  async function* records(): AsyncGenerator<Value[]> {
    let index = 0;
    for await (const row of rows) yield* recordsOf(row, index++);
  }
  return formatOf(path).encode(columns, windowsOf(records(), WINDOW));
}
