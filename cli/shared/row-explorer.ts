import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { constants, createGzip, gunzipSync } from "node:zlib";
import { UserError } from "../../lib/base/errors.ts";
import { explorerPath } from "../../lib/model/pack/layout.ts";
import { writeWhole } from "../../lib/node/files.ts";
import { EXPLORER_HEADER, explorerLine } from "../../lib/study/rows/explorer/file.ts";
import { MOST_ROWS, TOO_MANY_ROWS, wordsOf } from "../../lib/study/rows/explorer/limit.ts";
import type { Spool } from "../../lib/study/rows/node/spool.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { checkOutput, type OutputKind, type OutputOptions } from "./outputs.ts";

export interface ExplorerFlags {
  explorer?: boolean;
  save?: string;
}

/** A saved study is for the dashboard, so it gets the file unasked, unless its rows would only fill the disk. */
export function wantsExplorer({ explorer, save }: ExplorerFlags, examples: boolean, sentences: number): boolean {
  if (explorer && !examples) throw new UserError("--explorer keeps the sentences, which --no-examples forbids.");
  return examples && (explorer === true || (save !== undefined && sentences <= MOST_ROWS));
}

async function isExplorerFile(path: string): Promise<boolean> {
  try {
    const start = await buffer(createReadStream(path, { end: 1024 }));
    return /^\{"version":\d+,"errata":"explorer"/.test(
      String(gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH })),
    );
  } catch {
    return false;
  }
}

const EXPLORER: OutputKind = { name: "an earlier study's rows", recognises: (_, path) => isExplorerFile(path) };

export async function checkExplorerFiles(studies: readonly string[], options: OutputOptions): Promise<void> {
  for (const path of studies.map(explorerPath)) await checkOutput(path, EXPLORER, options);
}

async function* linesOf(spool: Spool): AsyncGenerator<string> {
  yield EXPLORER_HEADER;
  for await (const row of spool.rows()) yield explorerLine(row);
}

/**
 * Writes the rows beside each of a study's files, and gives their paths. Without rows, it removes an earlier run's, which
 * would go on quoting its corpus.
 */
export async function replaceExplorerFiles(studies: readonly string[], study: Study, spool?: Spool): Promise<string[]> {
  const paths = studies.map(explorerPath);
  if (spool && wordsOf(study) <= MOST_ROWS) {
    // A failure ends the last stream with its error, which the write then meets.
    for (const path of paths)
      await writeWhole(
        path,
        pipeline(linesOf(spool), createGzip(), () => {}),
      );
    return paths;
  }
  if (spool) console.error(TOO_MANY_ROWS);
  for (const path of paths) if (await isExplorerFile(path)) await rm(path);
  return [];
}
