import { join } from "node:path";
import { scratchFolder } from "../../../testing/cli.ts";
import { withHugeColumn } from "../../../testing/huge-column.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyExpected, tinyFolder } from "../../../testing/tiny-models.ts";
import { expect, it, onTestFinished } from "vitest";
import { openAnalyzer } from "../../face/node/open.ts";
import { readTensor } from "../checkpoint/checkpoint.ts";
import { openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { nodeRuntime } from "../node/runtime.ts";

it("keeps at fp32 the matrix that 8 bits would ruin, and so still gives PyTorch's distances", async () => {
  const models = new ModelFolder(join(scratchFolder(onTestFinished), "models"));
  const checkpoint = await withHugeColumn(await openCheckpoint(tinyFolder("tiny-t5"), "tiny", "1"));
  const { cases } = await tinyExpected("tiny-t5");
  async function build(id, isProven) {
    const manifest = await models.add(checkpoint, { id, precision: "int8", isProven, runtime: await nodeRuntime() });
    const analyzer = await openAnalyzer({ model: id, models });
    const errors = [];
    for (const { clean, noisy, mask, distance } of cases) {
      errors.push(largestDifference((await analyzer.analyze({ clean, noisy, mask })).errors[0].distance, distance));
    }
    return { manifest, error: Math.max(...errors) };
  }
  expect((await build("unmeasured", true)).error).toBeGreaterThan(0.02);
  const { manifest, error } = await build("measured", false);
  expect(error).toBeLessThan(0.02);
  expect(manifest.distanceError).toBeLessThan(0.02);
  expect(manifest.layers[0].tensors.up.block).toBeUndefined();
  expect(manifest.layers.flatMap(({ tensors }) => Object.values(tensors)).some(({ rotation }) => rotation)).toBe(true);
});

it("keeps a causal model's surprisals, where 8 bits would spoil those far more than the distances", async () => {
  const models = new ModelFolder(join(scratchFolder(onTestFinished), "models"));
  const plain = await openCheckpoint(tinyFolder("tiny-llama"), "tiny", "1");
  // A distance ignores the scale of the last state, and a logit grows with it.
  const { shape, data } = await readTensor(plain.tensors.get("model.norm.weight"));
  const stretched = {
    shape,
    read: async (first, count) => data.slice(first, first + count).map((value) => 60 * value),
  };
  const checkpoint = { ...plain, tensors: new Map([...plain.tensors, ["model.norm.weight", stretched]]) };
  async function build(id, options) {
    await models.add(checkpoint, { id, precision: "int8", runtime: await nodeRuntime(), ...options });
    const analyzer = await openAnalyzer({ model: id, models, precision: options.precision });
    const { ids } = analyzer.read("She bought a new book at the station.", "A sentence");
    const [{ states }] = await analyzer.setup.model.encoder.encode([{ ids }]);
    return { read: { ids, state: states.at(-1) }, predictor: analyzer.setup.model.predictor };
  }
  const { read, predictor } = await build("exact", { precision: "fp32" });
  const errorOf = async (rounded) => largestDifference(...(await predictor.surprisals([read, rounded.read])));
  expect(await errorOf(await build("unmeasured", { isProven: true }))).toBeGreaterThan(0.5);
  expect(await errorOf(await build("measured", {}))).toBeLessThan(0.5);
});
