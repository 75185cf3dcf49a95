import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { buildEncoderPack } from "../../model/build/encoder.ts";
import { openCheckpoint } from "../../model/checkpoint/node/checkpoint-folder.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import { packagePath } from "../../node/home.ts";
import { loadPairEncoder } from "./pair-encoder.ts";

const store = new ModelFolder(scratchFolder(afterAll));
const runtime = await nodeRuntime();

async function load(folder, precision) {
  const checkpoint = await openCheckpoint(folder, "tiny", "0");
  return loadPairEncoder(await buildEncoderPack(checkpoint, { precision, store, runtime }), store.read, runtime);
}

describe.each(readdirSync(packagePath("fixtures/encoders")))("%s", async (name) => {
  const folder = packagePath("fixtures/encoders", name);
  const expected = JSON.parse(readFileSync(`${folder}/expected.json`, "utf8"));
  const [exact, quantized] = [await load(folder, "fp32"), await load(folder, "int8")];
  const idsOf = (text) => exact.tokenize(text).map(({ id }) => id);

  test("tokenizes as transformers does", () => {
    expect(expected.texts.map(({ text }) => ({ text, ids: idsOf(text) }))).toEqual(expected.texts);
  });

  test("gives spans that lie in the text, in order", () => {
    const inOrder = (text) =>
      exact
        .tokenize(text)
        .every(({ start, end }, at, all) => start <= end && end <= text.length && end >= (all[at - 1]?.end ?? 0));
    fc.assert(fc.property(fc.string({ unit: "grapheme" }), inOrder), { seed: 1 });
  });

  test("reads a pair as PyTorch does, padded beside a longer one", async () => {
    const pair = exact.frame(...expected.pair.map(idsOf));
    expect(pair.ids).toEqual(expected.ids);
    const batch = [pair, exact.frame(pair.ids, [5, 6])];
    const [[states], [rounded]] = await Promise.all(
      [exact, quantized].map((encoder) => encoder.encode(batch, (all) => all.at(-1))),
    );
    expect(largestDifference(states.data, expected.states)).toBeLessThan(1e-4);
    expect(largestDifference(rounded.data, expected.states)).toBeLessThan(0.1);
  });
});

test("a translation model is refused as an encoder", async () => {
  await expect(load(tinyFolder("tiny-t5"), "int8")).rejects.toThrow('is a "t5" model. Choose an encoder of the type');
});
