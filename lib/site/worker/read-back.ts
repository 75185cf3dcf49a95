import type { Tensor } from "onnxruntime-common";
import { sum } from "../../base/arrays.ts";

/** WebGPU's `MAP_READ | COPY_DST` and `READ`, which TypeScript does not declare. */
const [STAGING_USAGE, READ_MODE] = [0x1 | 0x8, 0x1];

/** Copies tensors from the GPU through one buffer, where the runtime would wait once for each. Frees them there. */
export async function readBack(device: GPUDevice, tensors: readonly Tensor[]): Promise<Float32Array[]> {
  if (tensors.length === 0) return [];
  const sizes = tensors.map(({ size }) => size * Float32Array.BYTES_PER_ELEMENT);
  const starts = sizes.map((_, index) => sum(sizes.slice(0, index)));
  const staging = device.createBuffer({ size: sum(sizes), usage: STAGING_USAGE });
  try {
    const commands = device.createCommandEncoder();
    tensors.forEach(({ gpuBuffer }, index) =>
      commands.copyBufferToBuffer(gpuBuffer as GPUBuffer, 0, staging, starts[index], sizes[index]),
    );
    device.queue.submit([commands.finish()]);
    await staging.mapAsync(READ_MODE);
    const bytes = staging.getMappedRange();
    return starts.map((start, index) => new Float32Array(bytes.slice(start, start + sizes[index])));
  } finally {
    staging.destroy();
    for (const tensor of tensors) tensor.dispose();
  }
}
