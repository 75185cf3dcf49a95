import { sum } from "../../base/arrays.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { recordDecoderCheck } from "../engine/decoder/check.ts";
import { Decoder } from "../engine/decoder/decoder.ts";
import { DECODER_VERSION, type DecoderManifest } from "../pack/decoder-manifest.ts";
import type { Manifest } from "../pack/manifest.ts";
import { largestColumns, RESIDUAL_COLUMNS, residualOf } from "../pack/residual.ts";
import type { BuildOptions } from "./build.ts";
import { familyOf } from "./families/index.ts";
import { readGeneration } from "./families/shared/generation.ts";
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
  const { network, embeddings, output, positions, layers, startsWithTag, vocabularyFile } = family.decoder(checkpoint);
  const settings = await readGeneration(checkpoint, pack.framing, positions.absolute?.shape[0]);

  const tables = new Map([[family.encoder(checkpoint).embeddings, pack.embeddings]]);
  const untied = [...new Set([embeddings, output.table])].filter((table) => !tables.has(table));
  const hasResidual = precision === "int8" && network.width % RESIDUAL_COLUMNS === 0;
  const total =
    layers.length +
    sum(untied.map(tableFileCount)) +
    [positions, output.bias, hasResidual, vocabularyFile].filter(Boolean).length;
  const writer = new PackWriter(store, precision, (done) =>
    onProgress?.({ stage: `Building the ${precision} decoder`, done, total, unit: "items" }),
  );
  for (const table of untied) tables.set(table, await writer.table(table));

  async function writeResidual(): Promise<DecoderManifest["output"]["residual"]> {
    const columns = await largestColumns({ layers });
    const rows = await residualOf(output.table, tables.get(output.table)!, columns, store.read);
    return { ...(await writer.weights({ rows }, RESIDUAL_COLUMNS)), columns };
  }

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
      residual: hasResidual ? await writeResidual() : undefined,
    },
    positions: await writer.weights(positions),
    layers: await writer.layers(layers, network.width),
    ...settings,
    startsWithTag,
  };
  // The GPU's graphs keep the weights at 8 bits, so a large decoder is recorded in a quarter of the memory.
  const backend = runtime.backend === "native" ? "webgpu" : runtime.backend;
  const decoder = await Decoder.load(manifest, store.read, { ...runtime, backend });
  try {
    return { ...manifest, selfCheck: await recordDecoderCheck(decoder) };
  } finally {
    await decoder.release();
  }
}
