import { UserError } from "../errors.ts";
import { looksLikeConllu, readConllu } from "./conllu.ts";
import type { CorpusEntry, CorpusFormat, ReadOptions } from "./entry.ts";
import type { Line } from "./lines.ts";
import { looksLikeM2, readM2 } from "./m2.ts";
import { looksLikeTable } from "./table-layout.ts";
import { readTable } from "./table.ts";
import { readText } from "./text.ts";

/** A `sample` is the file's first lines that are not blank. `lines` has them too. */
interface Format {
  extensions: string[];
  matches?(sample: Line[]): boolean | Promise<boolean | "maybe">;
  read(lines: AsyncIterable<Line>, options: ReadOptions, sample: Line[]): AsyncGenerator<CorpusEntry>;
}

/** From the most distinctive to the least. Text has no extension, as spreadsheets save tables as .txt too. */
export const FORMATS: Record<CorpusFormat, Format> = {
  conllu: { extensions: [".conllu", ".conll"], matches: looksLikeConllu, read: readConllu },
  m2: { extensions: [".m2"], matches: looksLikeM2, read: readM2 },
  table: { extensions: [".tsv", ".csv", ".tab"], matches: looksLikeTable, read: readTable },
  text: { extensions: [], read: readText },
};

const JSON_OR_MARKUP = /^\s*(\{\s*("|$)|\[\s*(\{|"|$)|<\?xml|<!doctype)/i;

export async function detectFormat(name: string, sample: Line[]): Promise<Format> {
  const lowerName = name.toLowerCase();
  const named = Object.values(FORMATS).find(({ extensions }) => extensions.some((end) => lowerName.endsWith(end)));
  if (named) return named;
  if (JSON_OR_MARKUP.test(sample[0].text)) {
    throw new UserError(`${name} looks like JSON or markup, not a corpus. If it is one, pass --format.`);
  }

  for (const [id, format] of Object.entries(FORMATS)) {
    const match = await format.matches?.(sample);
    if (match === true) return format;
    if (match === "maybe" && !lowerName.endsWith(".txt")) {
      throw new UserError(
        `${name} could be plain sentences or a ${id}. Pass --format text or --format ${id}, ` +
          `or name the file .txt or ${format.extensions[0]}.`,
      );
    }
  }
  return FORMATS.text;
}
