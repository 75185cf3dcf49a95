import { parse, type ParseOptions } from "lossless-json";
import { UserError } from "../../base/errors.ts";
import { firstOf } from "../../base/windows.ts";
import { isBlank, type Line, MAX_LINE_LENGTH, MAX_RECORD_LENGTH } from "../lines/lines.ts";
import { SAMPLE_SIZE, type TextFile } from "../lines/text-file.ts";
import { type Row, rowOf } from "../table/rows.ts";
import type { Grid } from "../table/table.ts";

const MAX_DEPTH = 3;
/** A longer list has a value for each word, and no sentences. */
const MAX_LIST = 12;
const MAX_COLUMNS = 200;

/** A 64-bit id does not survive as a number. */
const AS_WRITTEN: ParseOptions = { parseNumber: String, onDuplicateKey: ({ newValue }) => newValue };

const OPENS_RECORD = /^\s*\{\s*("[^"]*"\s*:|$)/;
const OPENS_LIST = /^\s*\[\s*(\{|"[^"]*"\s*[,\]]|$)/;

export function looksLikeJson(sample: Line[]): boolean {
  const [{ text }] = sample;
  const records = sample.filter((line) => OPENS_RECORD.test(line.text));
  return OPENS_RECORD.test(text) || OPENS_LIST.test(text) || 2 * records.length >= sample.length;
}

/** A record's values by their paths, such as "translation.en". Null if the line is no JSON object. */
function fieldsOf({ text }: Line): Map<string, string> | null {
  const fields = new Map<string, string>();
  function visit(value: unknown, path: string[]): void {
    if (typeof value !== "object") fields.set(path.join("."), String(value));
    else if (value !== null && path.length < MAX_DEPTH && !(Array.isArray(value) && value.length > MAX_LIST)) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
    }
  }
  if (!text.trimStart().startsWith("{")) return null;
  try {
    visit(parse(text.trimEnd().replace(/,$/, ""), null, AS_WRITTEN), []);
  } catch {
    return null;
  }
  return fields;
}

/** One object a line. Its keys are the columns. */
export async function jsonLinesGrid(file: TextFile): Promise<Grid> {
  const { name, facts } = file;
  const sample = await firstOf(file.lines(MAX_RECORD_LENGTH), SAMPLE_SIZE, (line) => !isBlank(line));
  const records = sample.flatMap((line) => fieldsOf(line) ?? []);
  if (2 * records.length < sample.length) {
    throw new UserError(`${name} is not JSON Lines. Save it with one object on each line.`);
  }
  const names = [...new Set(records.flatMap((fields) => [...fields.keys()]))].slice(0, MAX_COLUMNS);
  async function* rows(): AsyncGenerator<Row> {
    for await (const line of file.lines(MAX_RECORD_LENGTH)) {
      if (isBlank(line)) continue;
      const fields = line.fault ? null : fieldsOf(line);
      if (!fields) yield { line: line.number, cells: [], fault: line.fault ?? "not a JSON object" };
      else yield { ...recordRow(line.number, names, fields), written: line.text };
    }
  }
  return { name, format: "JSON Lines", names, rows, facts };
}

/** A record is never a blank row, which would vanish uncounted. */
export function recordRow(line: number, names: string[], fields: Map<string, string>): Row {
  const row = rowOf(
    line,
    names.map((name) => (fields.get(name) ?? "").slice(0, MAX_LINE_LENGTH + 1)),
  );
  return row.cells.length > 0 ? row : { ...row, fault: "none of the columns" };
}
