import { readLines, type Line } from "../corpus/lines.ts";
import { UserError } from "../errors.ts";
import { counted } from "../format.ts";
import type { OnProgress } from "../progress.ts";
import { checksum, findSource } from "./corpora.ts";

/** A file whose lines go with another's by position, so blank ones count. */
export interface LineFile {
  name: string;
  count: number;
  /** How many of the last lines are blank. */
  blankAtEnd: number;
  /** Reads from the start at every call. */
  lines(): AsyncGenerator<Line>;
  checksum(): Promise<string>;
}

export interface AlignedLines {
  count: number;
  /** The text of one line from each file. Reads from the start at every call. */
  rows(): AsyncGenerator<string[]>;
}

/** Opens a path, "-" or a public corpus by name. It reads all once, so a bad file fails here. */
export async function openLines(source: string, onProgress?: OnProgress): Promise<LineFile> {
  const { name, format = "text", bytes } = await findSource(source, onProgress);
  if (format !== "text") throw new UserError(`${name} is in the ${format} format, not one sentence a line.`);
  const lines = (): AsyncGenerator<Line> => readLines(bytes(), name);
  let count = 0;
  let blankAtEnd = 0;
  for await (const { number, text, fault } of lines()) {
    if (fault) throw new UserError(`${name}, line ${number}: ${fault}. Give one sentence a line.`);
    blankAtEnd = text.trim() === "" ? blankAtEnd + 1 : 0;
    count++;
  }
  return { name, count, blankAtEnd, lines, checksum: () => checksum(bytes()) };
}

/** Opens files that go together line by line, such as sources and references. Refuses them if their lengths differ. */
export async function openAlignedLines(sources: string[], onProgress?: OnProgress): Promise<AlignedLines> {
  if (sources.filter((source) => source === "-").length > 1) {
    throw new UserError("Only one of the files can be standard input.");
  }
  const files: LineFile[] = [];
  for (const source of sources) files.push(await openLines(source, onProgress));
  const [{ name, count }] = files;
  if (files.some((file) => file.count !== count)) {
    throw new UserError(`${files.map(lengthOf).join(", but ")}. They must match line for line, blank lines included.`);
  }
  if (count === 0) throw new UserError(`${name} is empty.`);
  return { count, rows: () => readRows(files) };
}

export function lengthOf({ name, count, blankAtEnd }: LineFile): string {
  return `${name} has ${counted(count, "line")}${blankAtEnd > 0 ? ` (${blankAtEnd} blank at the end)` : ""}`;
}

async function* readRows(files: LineFile[]): AsyncGenerator<string[]> {
  const readers = files.map((file) => file.lines());
  try {
    for (let row = 0; row < files[0].count; row++) {
      const lines = await Promise.all(readers.map((reader) => reader.next()));
      yield lines.map(({ done, value }, file) => {
        if (done) throw new UserError(`${files[file].name} changed while it was read.`);
        return value.text;
      });
    }
  } finally {
    await Promise.all(readers.map((reader) => reader.return(undefined)));
  }
}
