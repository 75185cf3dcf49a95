import { type Checkpoint, readTensor } from "../lib/model/checkpoint/checkpoint.ts";

/** One column of a T5's first feed-forward block is huge, and its input is as much smaller. Nothing changes but the rounding. */
export async function withHugeColumn(checkpoint: Checkpoint): Promise<Checkpoint> {
  const tensors = new Map(checkpoint.tensors);
  async function scale(name: string, factor: number): Promise<void> {
    const { shape, data } = await readTensor(tensors.get(`encoder.block.0.layer.1.${name}.weight`)!);
    const scaled = data.map((value, index) => (index % shape.at(-1)! === 0 ? value * factor : value));
    tensors.set(`encoder.block.0.layer.1.${name}.weight`, {
      shape,
      read: async (first, count) => scaled.slice(first, first + count),
    });
  }
  await scale("DenseReluDense.wi", 1e4);
  await scale("layer_norm", 1e-4);
  return { ...checkpoint, tensors };
}
