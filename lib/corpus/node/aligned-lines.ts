import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { type LineFile as ReadLines, type LineOptions, openLineFile, sideBySide } from "../lines/line-file.ts";
import { MAX_RECORD_LENGTH } from "../lines/lines.ts";
import { checksum, findSource, findSources, type ReadingHooks } from "./corpora.ts";

export interface LineFile extends ReadLines {
  checksum(): Promise<string>;
}

export interface AlignedLines {
  count: number;
  files: ReadLines[];
  /** The text of one line from each file. Reads from the start at every call. */
  rows(): AsyncGenerator<string[]>;
}

type Options = LineOptions & Pick<ReadingHooks, "onReading">;

/** Opens a path, "-" or a public corpus by name. It reads all once, so a bad file fails here. */
export async function openLines(source: string, onProgress?: OnProgress, options: Options = {}): Promise<LineFile> {
  const file = await findSource(source, onProgress);
  const lines = await openLineFile(file, options);
  options.onReading?.(lines.reading);
  return { ...lines, checksum: () => checksum(file.bytes()) };
}

/**
 * Opens files that go together line by line, such as translations and references. Refuses them if their lengths differ.
 * `columns` has one for each file, and "" for a file that needs none.
 */
export async function openAlignedLines(
  sources: string[],
  onProgress?: OnProgress,
  options: Options = { format: "text" },
): Promise<AlignedLines> {
  const files: ReadLines[] = [];
  for (const [index, source] of (await findSources(sources, onProgress)).entries()) {
    const columns = options.columns?.slice(index, index + 1).filter(Boolean);
    const file = await openLineFile(source, {
      ...options,
      columns: columns?.length ? columns : undefined,
      limit: MAX_RECORD_LENGTH,
    });
    // Leaving a line out would change what the rest add up to.
    const { firstSkipped } = file.reading;
    if (firstSkipped) throw new UserError(`${file.name}, line ${firstSkipped.line}: ${firstSkipped.reason}.`);
    files.push(file);
  }
  const aligned = sideBySide(files);
  if (aligned.count === 0) throw new UserError(`${files.find(({ count }) => count === 0)!.name} is empty.`);
  for (const { reading } of files) options.onReading?.(reading);
  async function* rows(): AsyncGenerator<string[]> {
    for await (const lines of aligned.rows()) yield lines.map(({ text }) => text);
  }
  return { count: aligned.count, files, rows };
}
