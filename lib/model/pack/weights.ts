import { rotate } from "../../maths/hadamard.ts";
import type { StoredTensor } from "./manifest.ts";

export interface Tensor {
  shape: number[];
  data: Float32Array;
}

/** A weight is `(byte - ZERO_POINT) × scale`: the layout that ONNX Runtime's MatMulNBits reads. */
export const ZERO_POINT = 128;

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

const aligned = (bytes: number): number => Math.ceil(bytes / 16) * 16;

export function scalesOffset({ shape, offset }: StoredTensor): number {
  return offset + aligned(sizeOf(shape));
}

export function endOffset(tensor: StoredTensor): number {
  const size = sizeOf(tensor.shape);
  return aligned(tensor.block ? scalesOffset(tensor) + (4 * size) / tensor.block : tensor.offset + 4 * size);
}

/** A scale a row. */
function quantize(data: Float32Array, rotation: number, bytes: Uint8Array, scales: Float32Array): void {
  const row = new Float32Array(data.length / scales.length);
  for (let index = 0, start = 0; index < scales.length; index++, start += row.length) {
    row.set(data.subarray(start, start + row.length));
    rotate(row, rotation);
    let extreme = 0;
    for (let i = 0; i < row.length; i++) if (Math.abs(row[i]) > Math.abs(extreme)) extreme = row[i];
    // The byte range reaches one step further below zero, so the scale's sign sends the extreme weight there.
    scales[index] = -extreme / ZERO_POINT;
    const steps = 1 / (scales[index] || 1);
    for (let i = 0; i < row.length; i++)
      bytes[start + i] = Math.min(255, Math.floor(row[i] * steps + ZERO_POINT + 0.5));
  }
}

/** Lays tensors out in one file. A matrix that is given a rotation is stored at 8 bits, and the others at fp32. */
export function encodeWeights(
  tensors: Record<string, Tensor>,
  rotationOf: (name: string, shape: number[]) => number | undefined,
): { bytes: Uint8Array; tensors: Record<string, StoredTensor> } {
  const stored: Record<string, StoredTensor> = {};
  let length = 0;
  for (const [name, tensor] of Object.entries(tensors)) {
    const rotation = rotationOf(name, tensor.shape);
    stored[name] = { shape: tensor.shape, offset: length, block: rotation && tensor.shape[1], rotation };
    length = endOffset(stored[name]);
  }
  // Never empty, though a model with rotary positions has no table of them.
  const bytes = new Uint8Array(length || 1);
  for (const [name, { data }] of Object.entries(tensors)) {
    const { offset, block, rotation } = stored[name];
    if (!block) new Float32Array(bytes.buffer, offset).set(data);
    else {
      const scales = new Float32Array(bytes.buffer, scalesOffset(stored[name]), data.length / block);
      quantize(data, rotation!, bytes.subarray(offset), scales);
    }
  }
  return { bytes, tensors: stored };
}

/** Fills `into` with a tensor's weights from the `first` one on. Of a rotated tensor, ask for whole rows. */
export function decodeWeights(file: Uint8Array, tensor: StoredTensor, first: number, into: Float32Array): void {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const { offset, block } = tensor;
  const scales = scalesOffset(tensor);
  if (!block) {
    for (let i = 0; i < into.length; i++) into[i] = view.getFloat32(offset + 4 * (first + i), true);
    return;
  }
  for (let i = 0; i < into.length;) {
    const index = Math.floor((first + i) / block);
    const scale = view.getFloat32(scales + 4 * index, true);
    const end = Math.min(into.length, (index + 1) * block - first);
    for (; i < end; i++) into[i] = (file[offset + first + i] - ZERO_POINT) * scale;
  }
  if (tensor.rotation) rotate(into, tensor.rotation);
}
