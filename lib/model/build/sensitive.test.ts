import { join } from "node:path";
import { scratchFolder } from "../../../testing/cli.ts";
import { withHugeColumn } from "../../../testing/huge-column.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyExpected, tinyFolder } from "../../../testing/tiny-models.ts";
import { expect, it, onTestFinished } from "vitest";
import { tabulate } from "../../base/arrays.ts";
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

/** Builds a tiny causal model with one of its tensors changed, and reads a sentence with each pack. */
async function causalWith(folder, name, change) {
  const models = new ModelFolder(join(scratchFolder(onTestFinished), "models"));
  const plain = await openCheckpoint(tinyFolder(folder), "tiny", "1");
  const { shape, data } = await readTensor(plain.tensors.get(name));
  const values = data.map(change);
  const changed = { shape, read: async (first, count) => values.slice(first, first + count) };
  const checkpoint = { ...plain, tensors: new Map([...plain.tensors, [name, changed]]) };
  async function build(id, options) {
    await models.add(checkpoint, { id, precision: "int8", runtime: await nodeRuntime(), ...options });
    const analyzer = await openAnalyzer({ model: id, models, precision: options.precision });
    const { ids } = analyzer.read("She bought a new book at the station.", "A sentence");
    const [{ states }] = await analyzer.setup.model.encoder.encode([{ ids }]);
    return { read: { ids, state: states.at(-1) }, ...analyzer.setup.model };
  }
  return {
    exact: await build("exact", { precision: "fp32" }),
    unmeasured: await build("unmeasured", { isProven: true }),
    measured: await build("measured", {}),
  };
}

it("keeps a causal model's surprisals, where 8 bits would spoil those far more than the distances", async () => {
  // A distance ignores the scale of the last state, and a logit grows with it.
  const { exact, unmeasured, measured } = await causalWith("tiny-llama", "model.norm.weight", (value) => 60 * value);
  const errorOf = async ({ read }) => largestDifference(...(await exact.predictor.surprisals([exact.read, read])));
  expect(await errorOf(unmeasured)).toBeGreaterThan(0.5);
  expect(await errorOf(measured)).toBeLessThan(0.5);
});

it("finds a last state's large constant part, and gives the same surprisals with that set apart", async () => {
  const constant = (column) => 100 * Math.sin(column ** 2);
  const { exact, measured } = await causalWith("tiny-neox", "gpt_neox.final_layer_norm.bias", (_, at) => constant(at));
  const { centre } = measured.manifest.prediction.output;
  expect(largestDifference(centre, tabulate(32, constant))).toBeLessThan(3);
  const [[ours], [expected]] = await Promise.all(
    [measured, exact].map(({ predictor }) => predictor.surprisals([exact.read])),
  );
  expect(largestDifference(ours, expected)).toBeLessThan(0.001);
});
