import { largestDifference } from "../../../testing/numbers.ts";
import { expect, it } from "vitest";
import { ModelFolder } from "../node/model-folder.ts";
import { nodeRuntime } from "../node/runtime.ts";
import { arithmeticOf } from "./arithmetic.ts";
import { Encoder } from "./encoder.ts";

/** A processor on which the graphs of these arithmetics, which are tried in order, lose their largest sums. */
async function saturating(trials) {
  const runtime = await nodeRuntime();
  let made = 0;
  async function create(...args) {
    const [session, saturates] = [await runtime.InferenceSession.create(...args), made++ < trials];
    const clipped = ({ product }) => ({ product: { data: product.data.map((value) => value / 2) } });
    return saturates ? { run: (feeds) => session.run(feeds).then(clipped), release: () => session.release() } : session;
  }
  return { ...runtime, InferenceSession: { create } };
}

it("falls back to unsigned weights where signed products saturate, and to fp32 inputs where those fail too", async () => {
  expect(await arithmeticOf(await saturating(1))).toBe("unsigned");
  expect(await arithmeticOf(await saturating(2))).toBe("float");
});

it("takes signed weights only where they give the very numbers of unsigned ones", async () => {
  const [models, runtime] = [new ModelFolder(), await nodeRuntime()];
  const manifest = await models.manifest("t5-small", "int8");
  const pack = { ...manifest, layers: manifest.layers.slice(0, 1) };
  async function stateBy(arithmetic) {
    const encoder = await Encoder.load(pack, models.read, { ...runtime, arithmetic });
    return (await encoder.encode([{ ids: [451, 3, 342, 8947, 1] }]))[0].states[1].data;
  }
  const isSame = largestDifference(await stateBy("signed"), await stateBy("unsigned")) === 0;
  expect(await arithmeticOf(runtime)).toBe(isSame ? "signed" : "unsigned");
});
