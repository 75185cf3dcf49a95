import { UserError } from "../../base/errors.ts";
import { megabytes, quoted } from "../../base/format.ts";
import { firstOf } from "../../base/windows.ts";
import { blocksOf, type InputFile, startsWith } from "../lines/bytes.ts";
import { notText } from "../lines/decode.ts";
import { SAMPLE_SIZE } from "../lines/text-file.ts";
import { isProse, mostly } from "../table/cells.ts";
import { isKnownName } from "../table/column-names.ts";
import { findHead } from "../table/layout.ts";
import { isFilled, type Row, rowOf } from "../table/rows.ts";
import { type Grid, isSameName } from "../table/table.ts";

/** A workbook cannot be streamed, and takes many times its size in memory. */
const MAX_BYTES = 20e6;

/** A workbook is a zip archive. */
export async function isZip({ bytes }: InputFile): Promise<boolean> {
  const [first] = await firstOf(blocksOf(bytes()), 1);
  return first !== undefined && startsWith(first, [0x50, 0x4b, 3, 4]);
}

/** The sheet that has the user's `columns`, or else names that we know, or else the most rows: a cover often comes first. */
export async function workbookGrid({ name, bytes }: InputFile, columns: string[] = []): Promise<Grid> {
  if (/\.(?!xls[xm]$)\w+$/i.test(name)) throw notText(name);
  const blocks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const block of blocksOf(bytes())) {
    if ((size += block.length) > MAX_BYTES) {
      throw new UserError(
        `${name} is a workbook of over ${megabytes(MAX_BYTES)} MB. Save it as CSV, which has no limit.`,
      );
    }
    blocks.push(block);
  }
  const { default: readWorkbook } = await import("read-excel-file/universal");
  const sheets = await readWorkbook(await new Blob(blocks).arrayBuffer(), { trim: false }).catch((cause: unknown) => {
    throw new UserError(`${name} is damaged, or is an archive and no Excel workbook.`, { cause });
  });
  const filled = sheets
    .map(({ sheet, data }) => ({ sheet, rows: data.map((cells, index) => rowOf(index + 1, cells.map(textOf))) }))
    .map((sheet) => ({ ...sheet, size: sheet.rows.filter(isFilled).length }))
    .filter(({ size }) => size > 0)
    .map((sheet) => ({ ...sheet, fit: fitOf(sheet.rows.filter(isFilled).slice(0, SAMPLE_SIZE), columns) }))
    .sort((a, b) => b.fit - a.fit || b.size - a.size);
  const notes = filled.length > 1 ? [`only ${quoted(filled[0].sheet)} of ${filled.length} sheets`] : [];
  return { name, format: "Excel", rows: () => filled[0]?.rows ?? [], facts: () => ({ encoding: null, notes }) };
}

function fitOf(rows: Row[], columns: string[]): number {
  const hasColumns = ({ cells }: Row): boolean => columns.every((name) => cells.some((cell) => isSameName(cell, name)));
  if (columns.length > 0 && rows.some(hasColumns)) return 2;
  const { header, start } = findHead(rows);
  const holdsSentences = start.cells.some((_, column) => mostly(rows, column, isProse));
  return Number(header === "known" && start.cells.filter(isKnownName).length > 1 && holdsSentences);
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString() : String(cell ?? "");
}
