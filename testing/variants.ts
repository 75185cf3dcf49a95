import type { Checkpoint, LazyTensor } from "../lib/model/checkpoint/checkpoint.ts";
import type { ModelFolder } from "../lib/model/node/model-folder.ts";
import { nodeRuntime } from "../lib/model/node/runtime.ts";

/** Stands in for fine-tuning: each weight of the encoder's layers moves by up to `strength` of itself. */
export async function addPerturbedVariant(
  models: ModelFolder,
  base: Checkpoint,
  id: string,
  strength: number,
): Promise<void> {
  const perturbed = ({ shape, read }: LazyTensor): LazyTensor => ({
    shape,
    read: async (first, count) =>
      (await read(first, count)).map((value, at) => value * (1 + strength * Math.sin(first + at))),
  });
  const tensors = new Map(
    [...base.tensors].map(([name, tensor]) => [
      name,
      /encoder\.(block|layers)\./.test(name) ? perturbed(tensor) : tensor,
    ]),
  );
  const revision = `${strength}-${base.revision}`;
  await models.add({ ...base, tensors, revision }, { id, precision: "int8", runtime: await nodeRuntime() });
}
