import { checksum } from "../checksum.ts";
import { Encoder } from "../engine/encoder.ts";
import type { Runtime } from "../engine/runtime.ts";
import { recordSelfCheck } from "../engine/self-check.ts";
import type { OnProgress } from "../progress.ts";
import { type Checkpoint, type LazyTensor, readTensor, sliceRows } from "./checkpoint.ts";
import type { Languages } from "./families/family.ts";
import { blueprintOf } from "./families/index.ts";
import {
  type Manifest,
  PACK_VERSION,
  type PackFile,
  type Precision,
  type ReadFile,
  type WeightsFile,
} from "./manifest.ts";
import { encodeWeights, type Tensor } from "./weights.ts";

/**
 * The weights that share an 8-bit scale, and the embeddings that share a file. A model of NLLB's width gets fewer scales
 * and shorter files, which keep its download before a first result under 200 MB.
 */
function layoutFor(width: number): { block: number; rowsPerFile: number } {
  return width < 1024 ? { block: 32, rowsPerFile: 512 } : { block: 128, rowsPerFile: 128 };
}

export interface FileStore {
  read: ReadFile;
  write(file: PackFile, bytes: Uint8Array): Promise<void>;
}

export interface BuildOptions {
  id: string;
  precision: Precision;
  /** The target becomes the pack's default. Both also name the languages of a checkpoint that does not. */
  languages?: Languages;
  store: FileStore;
  /** Computes the self-check's expected output. */
  runtime: Runtime;
  onProgress?: OnProgress;
}

async function readAll(tensors: Record<string, LazyTensor>): Promise<Record<string, Tensor>> {
  const result: Record<string, Tensor> = {};
  for (const [name, tensor] of Object.entries(tensors)) result[name] = await readTensor(tensor);
  return result;
}

/** Writes a checkpoint's encoder to the store, one file at a time. The pack exists once the caller saves the manifest. */
export async function buildPack(checkpoint: Checkpoint, options: BuildOptions): Promise<Manifest> {
  const { id, precision, languages = {}, store, runtime, onProgress } = options;
  const blueprint = await blueprintOf(checkpoint, languages);
  const [vocabulary, width] = blueprint.embeddings.shape;
  const { kind, fairseqIds, file: tokenizerFile, vocabulary: pieceIds } = blueprint.tokenizer;
  const { block: layerBlock, rowsPerFile } = layoutFor(width);
  const total = (pieceIds ? 3 : 2) + blueprint.layers.length + Math.ceil(vocabulary / rowsPerFile);
  let done = 0;

  async function save(bytes: Uint8Array): Promise<PackFile> {
    const file = { sha256: await checksum(bytes), bytes: bytes.length };
    await store.write(file, bytes);
    onProgress?.({ stage: `Building the ${precision} pack`, done: ++done, total, unit: "items" });
    return file;
  }

  async function saveWeights(tensors: Record<string, Tensor>, block?: number): Promise<WeightsFile> {
    const encoded = encodeWeights(tensors, ({ shape }) =>
      block && precision === "int8" && shape.length === 2 && shape[1] % block === 0 ? block : undefined,
    );
    return { ...(await save(encoded.bytes)), tensors: encoded.tensors };
  }

  const layers: WeightsFile[] = [];
  for (const layer of blueprint.layers) layers.push(await saveWeights(await readAll(layer), layerBlock));

  const embeddingFiles: WeightsFile[] = [];
  for (let first = 0; first < vocabulary; first += rowsPerFile) {
    const rows = await readTensor(sliceRows(blueprint.embeddings, first, Math.min(rowsPerFile, vocabulary - first)));
    embeddingFiles.push(await saveWeights({ rows }, width));
  }

  const pack: Omit<Manifest, "selfCheck"> = {
    version: PACK_VERSION,
    id,
    checkpoint: checkpoint.name,
    revision: checkpoint.revision,
    precision,
    network: blueprint.network,
    framing: blueprint.framing,
    tokenizer: { ...(await save(tokenizerFile)), kind, fairseqIds, vocabulary: pieceIds && (await save(pieceIds)) },
    embeddings: { rowsPerFile, files: embeddingFiles },
    positions: await saveWeights(await readAll(blueprint.positions)),
    layers,
  };
  const encoder = await Encoder.load(pack, store.read, runtime);
  try {
    return { ...pack, selfCheck: await recordSelfCheck(encoder) };
  } finally {
    await encoder.release();
  }
}
