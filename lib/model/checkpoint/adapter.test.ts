import fc from "fast-check";
import { expect, it } from "vitest";
import { largestDifference } from "../../../testing/numbers.ts";
import { tabulate } from "../../base/arrays.ts";
import { seededRandom } from "../../base/random.ts";
import { parseAdapter, withAdapter } from "./adapter.ts";

function tensor(rows, columns, random = seededRandom(1)) {
  const data = Float32Array.from({ length: rows * columns }, () => random() - 0.5);
  return { shape: [rows, columns], data, read: async (first, count) => data.slice(first, first + count) };
}

const baseOf = (weight) => ({ name: "base", tensors: new Map([["encoder.fc1.weight", weight]]) });
const factors = (A, B, module = "model.encoder.fc1") =>
  new Map(Object.entries({ A, B }).map(([side, factor]) => [`base_model.model.${module}.lora_${side}.weight`, factor]));
const LORA = { peft_type: "LORA", lora_alpha: 6 };

it("gives any part of W + scale × B × A", async () => {
  const size = fc.integer({ min: 1, max: 7 });
  const property = fc.asyncProperty(
    size,
    size,
    size,
    fc.boolean(),
    fc.nat(),
    async (rows, columns, rank, root, seed) => {
      const random = seededRandom(seed);
      const [W, A, B] = [tensor(rows, columns, random), tensor(rank, columns, random), tensor(rows, rank, random)];
      const scale = 6 / (root ? Math.sqrt(rank) : rank);
      const expected = [...W.data].map((value, at) =>
        tabulate(
          rank,
          (k) => B.data[Math.floor(at / columns) * rank + k] * A.data[k * columns + (at % columns)],
        ).reduce((total, product) => total + scale * product, value),
      );
      const first = Math.floor(random() * expected.length);
      const count = 1 + Math.floor(random() * (expected.length - first));
      const { tensors } = withAdapter(baseOf(W), parseAdapter("tuned", { ...LORA, use_rslora: root }, factors(A, B)));
      const values = await tensors.get("encoder.fc1.weight").read(first, count);
      expect(largestDifference([...values], expected.slice(first, first + count))).toBeLessThan(1e-6);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it.each([
  [
    LORA,
    factors(tensor(2, 5), tensor(3, 2)),
    "another base than base: it changes model.encoder.fc1, of 3 × 5, but there it is 3 × 4",
  ],
  [LORA, factors(tensor(2, 4), tensor(3, 2), "decoder.fc1"), "that has no such matrix"],
  [LORA, new Map([["base_model.model.encoder.fc1.bias", tensor(3, 1)]]), "not one of a pair of factors"],
  [LORA, new Map(), "holds no weights"],
  [{ ...LORA, use_dora: true }, new Map(), "uses use_dora"],
  [{ ...LORA, alpha_pattern: { fc1: 2 } }, new Map(), "uses alpha_pattern"],
  [{ ...LORA, init_lora_weights: "pissa_niter_4" }, new Map(), "uses pissa"],
  [{ ...LORA, init_lora_weights: "astra" }, new Map(), "uses astra"],
  [{ ...LORA, init_lora_weights: "OLoRA" }, new Map(), "uses OLoRA"],
  [{ ...LORA, init_lora_weights: "yet_to_come" }, new Map(), /uses yet_to_come.*only the default.*gaussian, eva/],
  [{ ...LORA, kasa_config: { beta: 0.1 } }, new Map(), "uses kasa_config"],
  [{ peft_type: "IA3" }, new Map(), "not LoRA"],
])("refuses what it would merge wrongly: %#", (config, tensors, cause) => {
  expect(() => withAdapter(baseOf(tensor(3, 4)), parseAdapter("tuned", config, tensors))).toThrow(cause);
});

it.each([true, false, null, "Gaussian", "eva", "orthogonal", "mica", "nora"])(
  "takes the initialisation %s",
  (start) => {
    expect(parseAdapter("tuned", { ...LORA, init_lora_weights: start }, new Map()).scale(2)).toBe(3);
  },
);
