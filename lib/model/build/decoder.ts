import { sum } from "../../base/arrays.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { recordDecoderCheck } from "../engine/decoder/check.ts";
import { DECODER_VERSION, type DecoderManifest } from "../pack/decoder-manifest.ts";
import type { Manifest } from "../pack/manifest.ts";
import type { BuildOptions } from "./build.ts";
import { familyOf } from "./families/index.ts";
import { readGeneration } from "./families/shared/generation.ts";
import { largestColumns } from "./output.ts";
import { PackWriter, tableFileCount } from "./writer.ts";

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
