import { join } from "node:path";
import { scratchFolder } from "../../../testing/cli.ts";
import { withHugeColumn } from "../../../testing/huge-column.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyExpected, tinyFolder } from "../../../testing/tiny-models.ts";
import { expect, it, onTestFinished } from "vitest";
import { openAnalyzer } from "../../face/node/open.ts";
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
