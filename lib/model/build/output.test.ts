import { expect, it } from "vitest";
import { largestDifference } from "../../../testing/numbers.ts";
import { tabulate } from "../../base/arrays.ts";
import { matrix } from "../../base/matrix.ts";
import { seededRandom } from "../../base/random.ts";
import { OutputLayer } from "../engine/decoder/output-layer.ts";
import { nodeRuntime } from "../node/runtime.ts";
import { writePrediction } from "./output.ts";

const [VOCABULARY, WIDTH] = [200, 128];
const random = seededRandom("output");
const noise = (length, size) => Float32Array.from({ length }, () => size * (random() - 0.5));

function tensor(shape, size) {
  const data = noise(shape[0] * (shape[1] ?? 1), size);
  return { shape, read: async (first, count) => data.slice(first, first + count) };
}

it("keeps a last state's large constant part from magnifying the table's rounding, as Pythia's would", async () => {
  const network = { width: WIDTH };
  const blueprint = {
    embeddings: tensor([VOCABULARY, WIDTH], 1),
    layers: [{ finalNorm: tensor([WIDTH], 1) }],
    output: { table: tensor([VOCABULARY, WIDTH], 0.5), scale: 1 },
  };
  const centre = noise(WIDTH, 200);
  const state = noise(WIDTH, 2).map((value, column) => value + centre[column]);
  const [runtime, tokens, files] = [await nodeRuntime(), tabulate(VOCABULARY, (id) => id), new Map()];
  const store = {
    read: async ({ sha256 }) => files.get(sha256),
    write: async ({ sha256 }, bytes) => files.set(sha256, bytes),
  };
  async function surprisals(precision, usual) {
    const { output } = await writePrediction(blueprint, { network }, { precision, store, runtime }, usual);
    const layer = await OutputLayer.load({ network, output }, store.read, runtime);
    const [{ logits, logTotal }] = await layer.predict(matrix(1, WIDTH, state), 1, [tokens]);
    return tokens.map((id) => logTotal - logits.get(id));
  }
  const exact = await surprisals("fp32");
  expect(largestDifference(await surprisals("int8"), exact)).toBeGreaterThan(1);
  expect(largestDifference(await surprisals("int8", [...centre]), exact)).toBeLessThan(0.05);
});
