import { z } from "zod";
import { mean } from "../../../base/arrays.ts";
import { UserError } from "../../../base/errors.ts";
import { parseVersioned, parseWith } from "../../../base/parse.ts";
import type { GridShape } from "../../../model/mask.ts";
import type { Study } from "../../study-file.ts";
import { type ErrorRow, errorRowSchema, exploredSchema, repairSchema } from "../row.ts";
import { MOST_ROWS, TOO_MANY_ROWS, wordsOf } from "./limit.ts";

// A study's rows for the dashboard, as gzipped JSON Lines: a header, and then a line for each error word.

const VERSION = 1;
const SCALE = 1e4;
/** Of a mean: rounding moves it by far less, and another run's rows by far more. */
const TOLERANCE = 2 / SCALE;

const headerSchema = z.object({ version: z.literal(VERSION), errata: z.literal("explorer") });
export const EXPLORER_HEADER = `${JSON.stringify({ version: VERSION, errata: "explorer" })}\n`;

const repair = repairSchema.omit({ heads: true }).extend({ explored: exploredSchema });
const rowSchema = errorRowSchema.omit({ traced: true }).extend({ standardised: repair, published: repair });

export type ExplorerRow = z.infer<typeof rowSchema>;
export type Form = "standardised" | "published";

/** The row must have been made with the detail `explorer`. */
export function explorerLine(row: ErrorRow): string {
  // Upward, so that a score is over 0.5 afterwards only if it was before.
  const calibrated = row.calibrated?.map((score) => Math.ceil(score * SCALE) / SCALE) ?? null;
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(value * SCALE) / SCALE : value;
  return `${JSON.stringify(rowSchema.parse({ ...row, calibrated }), round)}\n`;
}

/** The file of these lines, which may be in any order of sentences. */
export function explorerFile(lines: readonly string[]): Promise<Blob> {
  return new Response(new Blob([EXPLORER_HEADER, ...lines]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

async function* valuesIn(file: Blob, what: string): AsyncGenerator<unknown> {
  // Some hosts declare a .gz file to be encoded, and the browser has then unpacked it already.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const bytes = first === 0x1f ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop()!;
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (error) {
    throw new UserError(`${what} is damaged or cut short.`, { cause: error });
  }
}

function hasShape({ standardised, published, probe, calibrated }: ExplorerRow, { layers, heads }: GridShape): boolean {
  const fits = ({ distance, control, robustnessHeads, explored }: ExplorerRow[Form]): boolean =>
    [distance, control, probe, calibrated].every((curve) => !curve || curve.length === layers + 1) &&
    [robustnessHeads, explored.gain, explored.influentialHeads, explored.attended].every(
      ({ length }) => length === layers,
    ) &&
    explored.gain.every(({ length }) => length === heads);
  return fits(standardised) && fits(published);
}

/** Rows are a study's if they give its counts and means. A checksum would not outlast `errata causal`, which adds to it. */
function areOf(rows: readonly ExplorerRow[], { results }: Study): boolean {
  return Object.entries(results).every(([name, { origin, n, distance }]) => {
    if (origin === "corpus") return true;
    const ends = rows.filter(({ type }) => type === name).map(({ published }) => published.distance.at(-1)!);
    return ends.length === n && Math.abs(mean(ends) - distance.meanWord.at(-1)!) < TOLERANCE;
  });
}

/** The rows in the corpus's order. Refuses those of another study. */
export async function readExplorerFile(file: Blob, study: Study, what = "The file of rows"): Promise<ExplorerRow[]> {
  const count = wordsOf(study);
  if (count > MOST_ROWS) throw new UserError(TOO_MANY_ROWS);
  const foreign = new UserError(`${what} is of another run than this study. Run the study again to make both.`);
  const values = valuesIn(file, what);
  parseVersioned(headerSchema, VERSION, (await values.next()).value, what);
  const rows: ExplorerRow[] = [];
  for await (const value of values) {
    const row = parseWith(rowSchema, value, what);
    if (rows.push(row) > count || !hasShape(row, study.model)) throw foreign;
  }
  if (!areOf(rows, study)) throw foreign;
  // A stable sort, so that a sentence's rows stay in their order.
  return rows.sort((a, b) => a.sentence - b.sentence);
}
