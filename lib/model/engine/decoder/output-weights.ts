import { sum } from "../../../base/arrays.ts";
import type { Output, ReadFile, WeightsFile } from "../../pack/manifest.ts";
import { decodeWeights, endOffset, scalesOffset, sizeOf } from "../../pack/weights.ts";

/** The table is run in parts of this many weights, so that a large vocabulary fits a GPU's buffers. */
const WEIGHTS_PER_PART = 2 ** 23;

/** The weights of the projection to some tokens' logits, laid out as a layer's file is. */
export interface OutputWeights {
  firstId: number;
  bytes: Uint8Array;
  tensors: WeightsFile["tensors"];
}

/** Joins the table's files into parts, each with its tokens' bias and the columns that are kept apart. */
export async function* outputWeights(
  output: Output,
  read: ReadFile,
  weightsPerPart = WEIGHTS_PER_PART,
): AsyncGenerator<OutputWeights> {
  const { files, rowsPerFile } = output.table;
  const extras = [];
  for (const [name, file] of Object.entries({ tableBias: output.bias, apart: output.exact ?? output.residual })) {
    if (file) extras.push({ name, bytes: await read(file), tensor: Object.values(file.tensors)[0] });
  }
  const { shape, block } = files[0].tensors.rows;
  const filesPerPart = Math.ceil(weightsPerPart / (rowsPerFile * shape[1]));
  const rowBytes = block ? shape[1] : 4 * shape[1];

  for (let first = 0; first < files.length; first += filesPerPart) {
    const [own, firstId] = [files.slice(first, first + filesPerPart), first * rowsPerFile];
    const size = sum(own.map(({ tensors }) => tensors.rows.shape[0]));
    const table = { ...files[0].tensors.rows, shape: [size, shape[1]], offset: 0 };
    const tensors: WeightsFile["tensors"] = { table };
    let length = endOffset(table);
    for (const { name, tensor } of extras)
      length = endOffset((tensors[name] = { shape: tensor.shape.with(0, size), offset: length }));

    const bytes = new Uint8Array(length);
    (await Promise.all(own.map((file) => read(file)))).forEach((file, index) => {
      const [{ rows }, firstRow] = [own[index].tensors, index * rowsPerFile];
      bytes.set(file.subarray(rows.offset, rows.offset + rows.shape[0] * rowBytes), firstRow * rowBytes);
      if (block)
        bytes.set(
          file.subarray(scalesOffset(rows), scalesOffset(rows) + 4 * rows.shape[0]),
          scalesOffset(table) + 4 * firstRow,
        );
    });
    for (const extra of extras) {
      const { shape, offset } = tensors[extra.name];
      decodeWeights(
        extra.bytes,
        extra.tensor,
        firstId * (shape[1] ?? 1),
        new Float32Array(bytes.buffer, offset, sizeOf(shape)),
      );
    }
    yield { firstId, bytes, tensors };
  }
}
