import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tabulate } from "../lib/base/arrays.ts";
import type { LazyTensor } from "../lib/model/checkpoint/checkpoint.ts";
import { openCheckpoint } from "../lib/model/checkpoint/node/checkpoint-folder.ts";
import { writeSafetensors } from "../lib/model/checkpoint/node/safetensors.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { nodeRuntime } from "../lib/model/node/runtime.ts";
import { BPE, PIECE_TYPE, readSentencePieceModel, writeSentencePieceModel } from "../lib/model/tokenizer/model-file.ts";
import { errataHome } from "../lib/node/home.ts";
import { tinyFolder } from "../testing/tiny-models.ts";

export interface Shape {
  layers: number;
  heads: number;
  width: number;
  hidden: number;
  /** One if left out. */
  decoderLayers?: number;
  /** The tokenizer's pieces, 1,000 if left out. */
  pieces?: number;
}

export const NLLB_600M: Shape = {
  layers: 12,
  decoderLayers: 12,
  heads: 16,
  width: 1024,
  hidden: 4096,
  pieces: 256_000,
};

/** NLLB's language tags and special tokens follow its pieces. */
const EXTRA_ROWS = 206;

export function randomTensor(name: string, shape: number[]): LazyTensor {
  const [centre, spread] = shape.length === 2 ? [0, 3.5 / Math.sqrt(shape[1])] : [name.endsWith("weight") ? 1 : 0, 0.2];
  async function read(_: number, count: number): Promise<Float32Array> {
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = centre + spread * (Math.random() - 0.5);
    return values;
  }
  return { shape, read };
}

/** The tiny NLLB fixture, grown: its tensors at full size, and its pieces spread among fillers over the whole table. */
export async function writeCheckpoint(folder: string, size: Shape): Promise<void> {
  const { heads, width, hidden, pieces: pieceCount = 1000 } = size;
  const layers = { encoder: size.layers, decoder: size.decoderLayers ?? 1 };
  const rows = pieceCount + EXTRA_ROWS;
  const tiny = await openCheckpoint(tinyFolder("tiny-nllb"), "tiny", "");
  const small = tiny.config as Record<string, number>;
  const grown = new Map([
    [small.d_model, width],
    [small.encoder_ffn_dim, hidden],
    [small.vocab_size, rows],
  ]);
  const tensors = new Map<string, LazyTensor>();
  for (const [name, { shape }] of tiny.tensors) {
    if (/embed_tokens|lm_head/.test(name)) continue;
    const depth = name.includes("decoder") ? layers.decoder : layers.encoder;
    for (const each of tabulate(depth, (layer) => name.replace(/layers\.\d+/, `layers.${layer}`))) {
      tensors.set(
        each,
        randomTensor(
          each,
          shape.map((length) => grown.get(length)!),
        ),
      );
    }
  }
  await writeSafetensors(join(folder, "model.safetensors"), tensors);

  const sizes = Object.entries(layers).flatMap(([stack, depth]) =>
    Object.entries({ layers: depth, attention_heads: heads, ffn_dim: hidden }).map(([key, value]) => [
      `${stack}_${key}`,
      value,
    ]),
  );
  const config = { ...small, ...Object.fromEntries(sizes), d_model: width, vocab_size: rows, dtype: "float32" };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));

  const { pieces, normalizer } = readSentencePieceModel(await tiny.readFile("sentencepiece.bpe.model"));
  const all = tabulate(
    pieceCount,
    (id) => pieces[id < 3 ? id : -1] ?? { text: `§${id}`, score: 0, type: PIECE_TYPE.normal as number },
  );
  pieces.slice(3).forEach((piece, index) => (all[3 + index * Math.floor(pieceCount / pieces.length)] = piece));
  writeFileSync(join(folder, "sentencepiece.bpe.model"), writeSentencePieceModel(BPE, all, normalizer.charsmap));
}

/** Packs of these shapes. They are built once, and kept apart from the user's models. */
export async function randomModels(shapes: readonly Shape[]): Promise<{ models: ModelFolder; ids: string[] }> {
  const models = new ModelFolder(join(errataHome(), "bench", "models"));
  const ids = shapes.map((shape) => `random-${Object.values(shape).join("-")}`);
  for (const [index, id] of ids.entries()) {
    if (await models.isCurrent(id, "int8")) continue;
    const folder = mkdtempSync(join(tmpdir(), "errata-random-"));
    try {
      await writeCheckpoint(folder, shapes[index]);
      await models.add(await openCheckpoint(folder, id, "random"), {
        id,
        precision: "int8",
        isProven: true,
        runtime: await nodeRuntime(),
      });
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return { models, ids };
}
