import { beforeAll, expect, it, vi } from "vitest";
import { largestDifference } from "../../../testing/numbers.ts";
import { row } from "../../base/matrix.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { partMeansFor } from "../ablation.ts";
import { parseMask } from "../mask.ts";
import type { Model } from "../model.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { encodeByLength } from "./by-length.ts";
import { Encoder } from "./encoder.ts";
import { PassCache } from "./pass-cache.ts";
import { runSelfCheck } from "./self-check.ts";

const ids = [13959, 1566, 12, 2968, 10, 451, 3, 342, 3, 9, 8947, 16, 8, 2004, 5, 1];
const swept = [[8, 9], [13]];

let model: Model;
beforeAll(async () => {
  ({ model } = await openSetup({ probes: false }));
});

function expectClose(actual, expected) {
  const scale = expected.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  expect(largestDifference(actual, expected) / scale).toBeLessThan(1e-5);
}

function expectSamePass(actual, expected) {
  expect(actual.states).toHaveLength(7);
  expected.states.forEach(({ data }, state) => expectClose(actual.states[state].data, data));
  expected.sweeps.forEach((words, layer) =>
    words.forEach((sweep, word) => {
      expectClose(actual.sweeps[layer][word].withoutHead.data, sweep.withoutHead.data);
      expectClose(actual.sweeps[layer][word].attention.data, sweep.attention.data);
    }),
  );
}

it.each(["", "1.2,3.5"])("sweeps to the rows that one whole pass a head gives, under the mask '%s'", async (text) => {
  const mask = parseMask(text);
  const [{ sweeps }] = await model.encoder.encode([{ ids, mask, swept }]);
  for (let layer = 1; layer <= 6; layer++) {
    for (let head = 1; head <= 8; head++) {
      const [{ states }] = await model.encoder.encode([{ ids, mask: [...mask, { layer, head }] }]);
      swept.forEach((tokens, word) =>
        expectClose(row(sweeps[layer - 1][word].withoutHead, head - 1), row(states[layer], tokens.at(-1))),
      );
    }
  }
});

it("gives a sentence the same result alone and padded among others", async () => {
  const sequences = [
    { ids: ids.slice(6), swept: [[1]], mask: parseMask("2.2") },
    { ids: [...ids, ...ids] },
    { ids, swept },
  ];
  const together = await encodeByLength(model.encoder, sequences);
  for (const [index, sequence] of sequences.entries()) {
    expectSamePass(together[index], (await model.encoder.encode([sequence]))[0]);
  }
});

it("computes the last state only for the tokens that will be read", async () => {
  const sequence = { ids, swept, mask: parseMask("6.2") };
  const [whole, , part] = await model.encoder.encode([sequence, { ids, read: [1] }, { ...sequence, read: [9] }]);
  expectClose(row(part.states[6], 9), row(whole.states[6], 9));
  expectClose(part.states[5].data, whole.states[5].data);
  expectClose(part.sweeps[5][1].withoutHead.data, whole.sweeps[5][1].withoutHead.data);
  expect(row(part.states[6], 8)[0]).toBeNaN();
});

it("reruns only the layers from a changed mask on, to the same result", async () => {
  const { encoder } = model;
  const encode = vi.fn(encoder.encode.bind(encoder));
  const cache = new PassCache({ encode, network: encoder.network });
  const clean = { ids: ids.slice(1) };
  await cache.encode([clean, { ids, swept, mask: parseMask("1.1") }]);
  const changed = { ids, swept, mask: parseMask("1.1,5.2") };
  const [, resumed] = await cache.encode([clean, changed]);

  const [, begun] = encode.mock.calls[1];
  expect(begun.map(({ sweeps }) => sweeps.length)).toEqual([6, 4]);
  expectSamePass(resumed, (await encoder.encode([changed]))[0]);
});

it("sets a masked part to its mean, which a cached pass with zero must not stand in for", async () => {
  const { encoder } = model;
  const mask = parseMask("2.3,2.ff");
  const means = await partMeansFor({ model, task: { source: "en", target: "de" } });
  const [{ parts, states }] = await encoder.encode([{ ids, mask, means }], [], { parts: true });
  const third = (heads, token) => row(heads, token).subarray(128, 192);
  expect(third(parts[1].heads, 5)).toEqual(third(means[1].heads, 0));
  const cache = new PassCache(encoder);
  const zeroed = (await cache.encode([{ ids, mask }]))[0].states[6].data.slice();
  expect((await cache.encode([{ ids, mask, means }]))[0].states[6].data).toEqual(states[6].data);
  expect(zeroed).not.toEqual(states[6].data);
});

it("takes up passes of different depths in one call", async () => {
  const sequences = [{ ids, swept }, { ids: ids.slice(3), swept: [[2]] }, { ids: ids.slice(5) }];
  const whole = await model.encoder.encode(sequences);
  const upTo = ({ states, sweeps }, depth) => ({ states: states.slice(0, depth + 1), sweeps: sweeps.slice(0, depth) });
  const resumed = await model.encoder.encode(sequences, [upTo(whole[0], 4), undefined, upTo(whole[2], 2)]);
  resumed.forEach((pass, index) => expectSamePass(pass, whole[index]));
  expect(resumed[0].states[4]).toBe(whole[0].states[4]);
});

it.each([
  ["a hundredth, with fp32 inputs", { arithmetic: "float" }, 1.01],
  ["a seventh, with inputs that are rounded to bytes", {}, 1.15],
])("fails the self-check when an output is off by %s", async (_, how, factor) => {
  const encoder = await Encoder.load(model.manifest, new ModelFolder().read, { ...model.encoder.runtime, ...how });
  const { ids, expected } = model.manifest.selfCheck;
  await runSelfCheck(encoder, model.manifest);
  const off = expected.map((values) => values.map((value) => value * factor));
  await expect(runSelfCheck(encoder, { ...model.manifest, selfCheck: { ids, expected: off } })).rejects.toThrow(
    "wrong numbers",
  );
});
