import { sum } from "../../../base/arrays.ts";
import type { DecoderManifest } from "../../pack/decoder-manifest.ts";
import type { ReadFile, StoredTensor, WeightsFile } from "../../pack/manifest.ts";
import { RESIDUAL_COLUMNS } from "../../pack/residual.ts";
import { decodeWeights, scalesOffset } from "../../pack/weights.ts";

/** The table is run in parts of this many weights, so that a large vocabulary fits a GPU's buffers. */
const WEIGHTS_PER_PART = 2 ** 23;

/** The weights of the projection to some tokens' logits, laid out as a layer's file is. */
export interface OutputWeights {
  firstId: number;
  bytes: Uint8Array;
  tensors: WeightsFile["tensors"];
}

interface Located {
  bytes: Uint8Array;
  tensor: StoredTensor;
}

/** Copies a row into `to` from its weight `start` on. MatMulNBits takes no long block, so the row's scale is repeated. */
function copyRow({ bytes, tensor }: Located, row: number, to: Located, start: number): void {
  const width = tensor.shape[1];
  const { block } = to.tensor;
  if (!block) return decodeWeights(bytes, tensor, row * width, new Float32Array(to.bytes.buffer, 4 * start, width));
  to.bytes.set(bytes.subarray(tensor.offset + row * width, tensor.offset + (row + 1) * width), start);
  const scale = new DataView(bytes.buffer, bytes.byteOffset).getFloat32(scalesOffset(tensor) + 4 * row, true);
  new Float32Array(to.bytes.buffer, scalesOffset(to.tensor) + (4 * start) / block, width / block).fill(scale);
}

/** Joins the table's files into parts. A token's residual follows its row, as further columns. */
export async function* outputWeights(output: DecoderManifest["output"], read: ReadFile): AsyncGenerator<OutputWeights> {
  const { files, rowsPerFile } = output.table;
  const locate = async (file: WeightsFile): Promise<Located> => ({
    bytes: await read(file),
    tensor: Object.values(file.tensors)[0],
  });
  const [residual, bias] = [
    output.residual && (await locate(output.residual)),
    output.bias && (await locate(output.bias)),
  ];
  const width = files[0].tensors.rows.shape[1];
  const [columns, block] = residual ? [width + RESIDUAL_COLUMNS, RESIDUAL_COLUMNS] : [width, undefined];
  const filesPerPart = Math.ceil(WEIGHTS_PER_PART / (rowsPerFile * width));

  for (let first = 0; first < files.length; first += filesPerPart) {
    const [own, firstId] = [files.slice(first, first + filesPerPart), first * rowsPerFile];
    const size = sum(own.map(({ tensors }) => tensors.rows.shape[0]));
    const table = { shape: [size, columns], offset: 0, block };
    const end = block ? scalesOffset(table) + (4 * size * columns) / block : 4 * size * columns;
    const joined = { bytes: new Uint8Array(end + 4 * size), tensor: table };
    const located = await Promise.all(own.map(locate));
    for (let row = 0; row < size; row++) {
      copyRow(located[Math.floor(row / rowsPerFile)], row % rowsPerFile, joined, row * columns);
      if (residual) copyRow(residual, firstId + row, joined, row * columns + width);
    }
    if (bias) decodeWeights(bias.bytes, bias.tensor, firstId, new Float32Array(joined.bytes.buffer, end));
    yield {
      firstId,
      bytes: joined.bytes,
      tensors: { table, ...(bias && { tableBias: { shape: [size], offset: end } }) },
    };
  }
}
