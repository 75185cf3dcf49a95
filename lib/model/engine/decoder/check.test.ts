import { expect, it } from "vitest";
import { ModelFolder } from "../../node/model-folder.ts";
import { nodeRuntime } from "../../node/runtime.ts";
import { recordDecoderCheck } from "./check.ts";

it("records the same samples without holding the table of logits", async () => {
  const models = new ModelFolder("fixtures/stored/models-v2");
  const decoder = await models.decoderManifest(models.ids()[0], "int8");
  async function record(largeTableBytes) {
    let reads = 0;
    const read = (file) => (reads++, models.read(file));
    return { check: await recordDecoderCheck(decoder, read, await nodeRuntime(), largeTableBytes), reads };
  }
  const [held, spared] = [await record(Infinity), await record(0)];
  expect(spared.check).toEqual(held.check);
  expect(spared.reads).toBeGreaterThan(held.reads);
});
