import { UserError } from "../errors.ts";
import { megabytes, quoted } from "../format.ts";
import { blocksOf, type InputFile, startsWith } from "./bytes.ts";
import { notText } from "./decode.ts";
import { isFilled, rowOf } from "./table-rows.ts";
import type { Grid } from "./table.ts";
import { firstOf } from "./windows.ts";

/** A workbook cannot be streamed, and takes many times its size in memory. */
const MAX_BYTES = 20e6;

/** A workbook is a zip archive. */
export async function isZip({ bytes }: InputFile): Promise<boolean> {
  const [first] = await firstOf(blocksOf(bytes()), 1);
  return first !== undefined && startsWith(first, [0x50, 0x4b, 3, 4]);
}

/** The sheet with the most rows, since a cover or a page of notes often comes first. */
export async function workbookGrid({ name, bytes }: InputFile): Promise<Grid> {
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
    .sort((a, b) => b.size - a.size);
  const notes = filled.length > 1 ? [`only ${quoted(filled[0].sheet)}, the longest of ${filled.length} sheets`] : [];
  return { name, format: "Excel", rows: () => filled[0]?.rows ?? [], facts: () => ({ encoding: null, notes }) };
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString() : String(cell ?? "");
}
