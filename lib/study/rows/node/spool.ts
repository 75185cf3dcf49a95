import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { leastIndex } from "d3";
import { z } from "zod";
import { mapValues } from "../../../base/arrays.ts";
import { parseJson, parseVersioned, parseWith } from "../../../base/parse.ts";
import { chunkOf } from "../../../corpus/chunks.ts";
import type { WordStatistics } from "../../../sentence/measures/representation.ts";
import { matrix } from "../../../base/matrix.ts";
import { type ErrorRow, errorRowSchema, type RowDetail } from "../row.ts";

// Rows wait in a spool until a study is whole, and a shard keeps its spool for the merge. It is JSON Lines: a header,
// and then the rows as they were measured, which is chunk by chunk, but in no order within a chunk.

const VERSION = 1;

const floats = z.base64().transform((text) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer));
const asText = ({ buffer, byteOffset, byteLength }: Float32Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString("base64");

const headerSchema = z.object({
  version: z.literal(VERSION),
  heads: z.boolean(),
  explorer: z.boolean().default(false),
  /** There if the rows have their states. */
  statistics: z.object({ width: z.int().positive(), means: floats, deviations: floats }).optional(),
});
const lineSchema = errorRowSchema.extend({ states: z.object({ clean: floats, noisy: floats }).optional() });

export function spoolHeader({ heads = false, explorer }: RowDetail, statistics?: WordStatistics): string {
  const stored = statistics && {
    width: statistics.means.columns,
    ...mapValues({ ...statistics }, ({ data }) => asText(data)),
  };
  return `${JSON.stringify({ version: VERSION, heads, explorer, statistics: stored })}\n`;
}

export function spoolLine({ states, ...row }: ErrorRow): string {
  return `${JSON.stringify({ ...row, states: states && mapValues(states, asText) })}\n`;
}

export interface Spool extends Required<RowDetail> {
  statistics?: WordStatistics;
  /** In the corpus's order. Each call reads the file again. */
  rows(): AsyncGenerator<ErrorRow>;
}

async function* valuesIn(path: string, bytes: number): AsyncGenerator<unknown> {
  const input = createReadStream(path, { end: bytes - 1 });
  try {
    for await (const line of createInterface({ input })) yield parseJson(Buffer.from(line), path);
  } finally {
    input.destroy();
  }
}

/** Only so many `bytes` of it are sound, if it is still a draft. */
export async function openSpool(path: string, bytes = Number.MAX_SAFE_INTEGER): Promise<Spool> {
  const values = valuesIn(path, bytes);
  const first: unknown = (await values.next()).value;
  await values.return(undefined);
  const { heads, explorer, statistics } = parseVersioned(headerSchema, VERSION, first, path);
  const asMatrix = (data: Float32Array): WordStatistics["means"] =>
    matrix(data.length / statistics!.width, statistics!.width, data);

  async function* rows(): AsyncGenerator<ErrorRow> {
    const chunk: ErrorRow[] = [];
    // A stable sort, so that a sentence's rows stay in their order.
    const inOrder = (): ErrorRow[] => chunk.splice(0).sort((a, b) => a.sentence - b.sentence);
    const lines = valuesIn(path, bytes);
    await lines.next();
    for await (const value of lines) {
      const row = parseWith(lineSchema, value, path);
      if (chunk.length > 0 && chunkOf(chunk[0].sentence) !== chunkOf(row.sentence)) yield* inOrder();
      chunk.push(row);
    }
    yield* inOrder();
  }
  return {
    ...{ heads, explorer, rows, states: statistics !== undefined },
    statistics: statistics && { means: asMatrix(statistics.means), deviations: asMatrix(statistics.deviations) },
  };
}

/** The spool of one run, from those of its shards. */
export function joinSpools(spools: readonly Spool[]): Spool {
  async function* rows(): AsyncGenerator<ErrorRow> {
    const readers = spools.map((spool) => spool.rows());
    const nextOf = async (reader: AsyncGenerator<ErrorRow>): Promise<ErrorRow | undefined> =>
      (await reader.next()).value;
    const waiting = await Promise.all(readers.map(nextOf));
    while (waiting.some(Boolean)) {
      const first = leastIndex(waiting, (row) => row?.sentence ?? Infinity)!;
      yield waiting[first]!;
      waiting[first] = await nextOf(readers[first]);
    }
  }
  return {
    rows,
    heads: spools.every(({ heads }) => heads),
    explorer: spools.every(({ explorer }) => explorer),
    states: spools.every(({ states }) => states),
    statistics: spools[0].statistics,
  };
}
