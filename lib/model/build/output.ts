import { max } from "d3";
import { dot, type Matrix, matrix, row } from "../../base/matrix.ts";
import { type LazyTensor, readTensor } from "../checkpoint/checkpoint.ts";
import type { EncoderParts, PredictionParts } from "../pack/manifest.ts";
import { recordOutputCheck } from "../predict/check.ts";
import type { CausalBlueprint, PredictingBlueprint } from "./families/family.ts";
import { PackWriter, tableFileCount, type WriteOptions } from "./writer.ts";

// A few columns of a decoder's last state are so large that rounding there decides between near tokens. In t5-small,
// 32 of 512 hold 93% of the state's square. So that many columns of the table of logits are also kept at fp32.
const EXACT_COLUMNS = 32;
const ROWS_AT_ONCE = 1024;

/** A table's rows in order, read a few at a time. */
async function* blocksOf(table: LazyTensor): AsyncGenerator<{ first: number; rows: Matrix }> {
  const [vocabulary, width] = table.shape;
  for (let first = 0; first < vocabulary; first += ROWS_AT_ONCE) {
    const count = Math.min(ROWS_AT_ONCE, vocabulary - first);
    yield { first, rows: matrix(count, width, await table.read(first * width, count * width)) };
  }
}

/** The table's columns that the decoder's last norm stretches most. */
export async function largestColumns({
  layers,
  output: { table },
}: PredictingBlueprint): Promise<{ columns: number[]; rows: LazyTensor }> {
  const last = layers[layers.length - 1];
  const { data } = await readTensor(last.finalNorm ?? last.feedForwardNorm);
  const columns = [...data.keys()].sort((a, b) => Math.abs(data[b]) - Math.abs(data[a])).slice(0, EXACT_COLUMNS);
  const [vocabulary] = table.shape;
  const values = new Float32Array(vocabulary * columns.length);
  let next = 0;
  for await (const { rows } of blocksOf(table)) {
    for (let start = 0; start < rows.data.length; start += rows.columns)
      for (const column of columns) values[next++] = rows.data[start + column];
  }
  return {
    columns,
    rows: { shape: [vocabulary, columns.length], read: async (first, count) => values.subarray(first, first + count) },
  };
}

/** The logits of one state, less the largest. That changes no probability, and leaves fp32 more digits for the rest. */
async function logitsOf({ table, scale }: PredictingBlueprint["output"], state: Float32Array): Promise<LazyTensor> {
  const [vocabulary] = table.shape;
  const logits = new Float32Array(vocabulary);
  for await (const { first, rows } of blocksOf(table))
    for (let index = 0; index < rows.rows; index++) logits[first + index] = scale * dot(row(rows, index), state);
  const largest = max(logits)!;
  return {
    shape: [vocabulary],
    read: async (first, count) => logits.subarray(first, first + count).map((logit) => logit - largest),
  };
}

/** Many checkpoints store a tied table under both its names. */
async function isSameTable(a: LazyTensor, b: LazyTensor): Promise<boolean> {
  if (a === b) return true;
  for await (const { first, rows } of blocksOf(a)) {
    const other = await b.read(first * rows.columns, rows.data.length);
    if (rows.data.some((value, index) => value !== other[index])) return false;
  }
  return true;
}

/**
 * Writes what a causal model needs besides its layers. A tied table is not written again. `centre` is the usual last
 * state: Pythia's is twelve times as long as what varies around it, and would magnify the table's rounding as much.
 */
export async function writePrediction(
  blueprint: CausalBlueprint,
  { network, embeddings }: EncoderParts,
  { precision, store, runtime, onProgress }: WriteOptions,
  centre?: number[],
): Promise<PredictionParts> {
  const { table, scale } = blueprint.output;
  const isTied = await isSameTable(table, blueprint.embeddings);
  const exact = precision === "int8" ? await largestColumns(blueprint) : undefined;
  const total = (isTied ? 0 : tableFileCount(table)) + [exact, centre].filter(Boolean).length;
  const writer = new PackWriter(
    store,
    () => precision === "fp32",
    (done) => onProgress?.({ stage: `Building the ${precision} output`, done, total, unit: "items" }),
  );
  const output = {
    table: isTied ? embeddings : await writer.table(table),
    scale,
    centre,
    bias: centre && (await writer.weights({ bias: await logitsOf(blueprint.output, Float32Array.from(centre)) })),
    exact: exact && { ...(await writer.weights({ rows: exact.rows })), columns: exact.columns },
  };
  return { output, ends: blueprint.ends, ...(await recordOutputCheck(network, output, store.read, runtime)) };
}
