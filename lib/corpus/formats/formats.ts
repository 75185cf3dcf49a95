import { UserError } from "../../base/errors.ts";
import type { CorpusFormat } from "../entry.ts";
import type { InputFile } from "../lines/bytes.ts";
import { notText } from "../lines/decode.ts";
import type { Line } from "../lines/lines.ts";
import { openText, type TextFile } from "../lines/text-file.ts";
import { areVersions, cellOf, endsSentence, isMark, mostly } from "../table/cells.ts";
import { findDelimiter } from "../table/layout.ts";
import { delimitedGrid, type Grid } from "../table/table.ts";
import { looksLikeConllu } from "./conllu.ts";
import { jsonLinesGrid, looksLikeJson } from "./json-lines.ts";
import { looksLikeM2 } from "./m2.ts";
import { looksLikeTmx, tmxGrid } from "./tmx.ts";
import { looksLikeWordLabels } from "./word-labels.ts";
import { isZip, workbookGrid } from "./workbook.ts";

/** A file whose format is known. `unsure` marks a table that could as well be sentences with commas. */
export type Recognized =
  { format: "text" | "conllu" | "m2"; file: TextFile } | { format: "table"; grid: Grid; unsure?: boolean };

export const FORMAT_TITLES = { text: "text", conllu: "CoNLL-U", m2: "M2" };

/** Text has none, as spreadsheets save tables as .txt too. */
const EXTENSIONS: [RegExp, CorpusFormat][] = [
  [/\.conllu?$/, "conllu"],
  [/\.m2$/, "m2"],
  [/\.(tsv|csv|tab|jsonl|ndjson|tmx)$/, "table"],
];

/** By `format` if it is given, or else by the extension, or else by the first lines. */
export async function recognize(input: InputFile, format?: CorpusFormat, columns?: string[]): Promise<Recognized> {
  if (await isZip(input)) return { format: "table", grid: await workbookGrid(input, columns) };
  const file = await openText(input);
  const { name, sample } = file;
  if (sample.length === 0) return { format: "text", file };
  if (/^(%PDF-|\{\\rtf)/.test(sample[0].text)) throw notText(name);

  const plainName = name.toLowerCase().replace(/\.gz$/, "");
  const named = format ?? EXTENSIONS.find(([ending]) => ending.test(plainName))?.[1];
  if (named && named !== "table") return { format: named, file };
  if (looksLikeTmx(sample)) return { format: "table", grid: await tmxGrid(file) };
  if (looksLikeJson(sample) || /\.(jsonl|ndjson)$/.test(plainName))
    return { format: "table", grid: await jsonLinesGrid(file) };
  if (!named && looksLikeConllu(sample)) return { format: "conllu", file };
  if (!named && looksLikeM2(sample)) return { format: "m2", file };
  refuseUnread(name, sample);

  const table = named ? true : await looksLikeTable(sample);
  if (!table || (table === "maybe" && plainName.endsWith(".txt"))) return { format: "text", file };
  return { format: "table", grid: await delimitedGrid(file), unsure: table === "maybe" };
}

/** Formats that would otherwise pass for sentences or for a table. */
function refuseUnread(name: string, sample: Line[]): void {
  const texts = sample.map(({ text }) => text.trim());
  const plain = "Save its sentences alone, one a line.";
  if (texts.some((text) => /^<seg\b/i.test(text)) && texts[0].startsWith("<")) {
    throw new UserError(`${name} is SGML or XML, as WMT's test sets are, which is not read. ${plain}`);
  }
  if (/^<(\?xml|!doctype|html)/i.test(texts[0]))
    throw new UserError(`${name} is XML or HTML, which is not read. ${plain}`);
  if (looksLikeWordLabels(sample)) {
    throw new UserError(
      `${name} labels each word correct or incorrect, as MultiGED does, and has no corrections. ` +
        "A clean sentence is needed beside each noisy one, as in an M2 file. Probes can still be tested on it.",
    );
  }
}

/** Whether the lines are surely a table, might be, or are not. Prose has commas too, so it takes more than those. */
async function looksLikeTable(sample: Line[]): Promise<boolean | "maybe"> {
  const { delimiter, header, width, rows, regularity } = await findDelimiter(sample);
  if (width < 2) return false;
  // An indented line has a tab too.
  const split = rows.filter(({ cells }) => cells.filter((cell) => cell.trim()).length > 1);
  if (header === "known") return rows.length > 1 && 2 * split.length >= rows.length;
  if (regularity <= 0.5 || 2 * split.length < rows.length) return false;
  if (delimiter === "\t" || delimiter.includes("|") || mostly(rows, 0, isMark)) return true;
  const whole = rows.filter((row) => cellOf(row, 1) !== "");
  for (let clean = 0; clean + 1 < Math.min(width, 6); clean++) {
    if (areVersions(whole, clean, clean + 1)) return mostly(whole, clean, endsSentence) || "maybe";
  }
  return false;
}
