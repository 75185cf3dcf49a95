import { sum } from "../../base/arrays.ts";
import { type Checkpoint, type LazyTensor, readTensor } from "../checkpoint/checkpoint.ts";
import { recordDecoderCheck } from "../engine/decoder/check.ts";
import { DECODER_VERSION, type DecoderManifest } from "../pack/decoder-manifest.ts";
import type { Manifest } from "../pack/manifest.ts";
import type { BuildOptions } from "./build.ts";
import type { DecoderBlueprint } from "./families/family.ts";
import { familyOf } from "./families/index.ts";
import { readGeneration } from "./families/shared/generation.ts";
import { PackWriter, tableFileCount } from "./writer.ts";

// A few columns of the decoder's last state are so large that rounding there decides between near tokens. In t5-small,
// 32 of 512 hold 93% of the state's square. So that many columns of the table of logits are also kept at fp32.
const EXACT_COLUMNS = 32;
const ROWS_AT_ONCE = 1024;

/** The table's columns that the decoder's last norm stretches most. */
async function largestColumns({
  layers,
  output: { table },
}: DecoderBlueprint): Promise<{ columns: number[]; rows: LazyTensor }> {
  const last = layers[layers.length - 1];
  const { data } = await readTensor(last.finalNorm ?? last.feedForwardNorm);
  const columns = [...data.keys()].sort((a, b) => Math.abs(data[b]) - Math.abs(data[a])).slice(0, EXACT_COLUMNS);
  const [vocabulary, width] = table.shape;
  const values = new Float32Array(vocabulary * columns.length);
  for (let first = 0, next = 0; first < vocabulary; first += ROWS_AT_ONCE) {
    const weights = await table.read(first * width, Math.min(ROWS_AT_ONCE, vocabulary - first) * width);
    for (let start = 0; start < weights.length; start += width)
      for (const column of columns) values[next++] = weights[start + column];
  }
  return {
    columns,
    rows: { shape: [vocabulary, columns.length], read: async (first, count) => values.subarray(first, first + count) },
  };
}

/** An encoder can be saved alone. It can then be analysed, but cannot translate. */
export function hasDecoder({ tensors }: Checkpoint): boolean {
  return [...tensors.keys()].some((name) => /^(model\.)?decoder\./.test(name));
}

/** Writes to the store the decoder that goes with a pack. It exists once the caller saves its manifest. */
export async function buildDecoder(
  checkpoint: Checkpoint,
  pack: Manifest,
  { store, runtime, onProgress }: Pick<BuildOptions, "store" | "runtime" | "onProgress">,
): Promise<DecoderManifest> {
  const { id, revision, precision } = pack;
  const family = familyOf(checkpoint, "translate");
  const blueprint = family.decoder(checkpoint);
  const { network, embeddings, output, positions, layers, startsWithTag, vocabularyFile } = blueprint;
  const settings = await readGeneration(checkpoint, pack.framing, positions.absolute?.shape[0]);

  const tables = new Map([[family.encoder(checkpoint).embeddings, pack.embeddings]]);
  const untied = [...new Set([embeddings, output.table])].filter((table) => !tables.has(table));
  const exact = precision === "int8" ? await largestColumns(blueprint) : undefined;
  const total =
    layers.length +
    sum(untied.map(tableFileCount)) +
    [positions, output.bias, exact, vocabularyFile].filter(Boolean).length;
  const writer = new PackWriter(
    store,
    () => precision === "fp32",
    (done) => onProgress?.({ stage: `Building the ${precision} decoder`, done, total, unit: "items" }),
  );
  for (const table of untied) tables.set(table, await writer.table(table));

  const manifest: Omit<DecoderManifest, "selfCheck"> = {
    version: DECODER_VERSION,
    id,
    revision,
    precision,
    network,
    tokenizer: {
      ...pack.tokenizer,
      ...(vocabularyFile && { vocabulary: await writer.bytes(await checkpoint.readFile(vocabularyFile)) }),
    },
    embeddings: tables.get(embeddings)!,
    output: {
      table: tables.get(output.table)!,
      scale: output.scale,
      bias: output.bias && (await writer.weights({ bias: output.bias })),
      exact: exact && { ...(await writer.weights({ rows: exact.rows })), columns: exact.columns },
    },
    positions: await writer.weights(positions),
    layers: await writer.layers(layers),
    ...settings,
    startsWithTag,
  };
  return { ...manifest, ...(await recordDecoderCheck(manifest, store.read, runtime)) };
}
