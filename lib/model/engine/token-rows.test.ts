import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { Tracer } from "../../tracing/tracer.ts";
import { traceWhole } from "../../tracing/whole.ts";
import { addPack } from "../node/add-pack.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { Batch } from "./batch.ts";
import { PassCache } from "./pass-cache.ts";

const models = new ModelFolder(scratchFolder(afterAll));

/** The rows that each run of a layer computed. */
async function rowsComputedBy(work) {
  const wanted = vi.spyOn(Batch.prototype, "wanted");
  await work();
  const counts = wanted.mock.results.map(({ value }) => value.rows.length);
  wanted.mockRestore();
  return counts;
}

describe.each(["tiny-gpt2", "tiny-mistral"])("%s", (name) => {
  let setup, encoder, layers;
  beforeAll(async () => {
    await addPack(tinyFolder(name), { models });
    setup = await openSetup({ model: name, models });
    ({ encoder } = setup.model);
    ({ layers } = encoder.network);
  });

  it("gives a sentence the same bits whatever it shares with its batch, or with earlier ones", async () => {
    const sequence = fc
      .record({
        ids: fc.array(fc.integer({ min: 5, max: 6 }), { minLength: 2, maxLength: 20 }),
        mask: fc.subarray([
          { layer: 1, head: 1 },
          { layer: layers, head: "ff" },
        ]),
        place: fc.nat(),
        isCut: fc.boolean(),
      })
      .map(({ ids, mask, place, isCut }) => {
        const word = [place % ids.length];
        return { ids, mask, swept: [word], read: isCut ? word : undefined };
      });
    const property = fc.asyncProperty(
      fc.array(fc.array(sequence, { minLength: 1, maxLength: 4 }), { maxLength: 3 }),
      async (calls) => {
        const cache = new PassCache(encoder);
        for (const sequences of calls) {
          const together = await cache.encode(sequences);
          for (const [index, one] of sequences.entries())
            expect(together[index]).toEqual((await encoder.encode([one]))[0]);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it("computes a shared prefix once, and a mask from its layer on", async () => {
    const [clean, noisy, edited] = [[9, 10], [11, 12], [13]].map((end) => ({ ids: [5, 6, 7, 8, ...end] }));
    const cache = new PassCache(encoder);
    const everyLayer = (rows) => Array(layers).fill(rows);
    expect(await rowsComputedBy(() => cache.encode([clean, noisy]))).toEqual(everyLayer(4 + 2 + 2));
    expect(await rowsComputedBy(() => cache.encode([clean, edited]))).toEqual(everyLayer(1));
    const masked = [clean, noisy].map((one) => ({ ...one, mask: [{ layer: layers, head: 1 }] }));
    expect(await rowsComputedBy(() => cache.encode(masked))).toEqual([4 + 2 + 2]);
  });

  const pair = { clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." };

  it("reads a later word, and no further than the sentence goes", async () => {
    const analyzer = new SentenceAnalyzer(setup);
    const [next] = (await analyzer.analyze({ ...pair, after: 1 })).errors;
    expect(next).toMatchObject({ word: 3, probedWord: 3, after: 1, noisyText: "a" });
    expect(next.distance.at(-1)).toBeGreaterThan(0);
    expect((await analyzer.analyze({ ...pair, after: 99 })).errors[0]).toMatchObject({ word: 7, after: 5 });
  });

  it("takes a space that was typed after the sentence for nothing", async () => {
    const tracer = new Tracer(new SentenceAnalyzer(setup));
    const [plain, spaced] = [pair, { ...pair, noisy: `${pair.noisy} ` }];
    const { damage, targetWords } = await traceWhole(tracer, plain, { maps: [] });
    expect(targetWords.map(({ text }) => text)).toEqual(["apple", "in", "the", "garden", ".", ""]);
    expect((await traceWhole(tracer, spaced, { maps: [] })).damage).toBe(damage);
    expect((await traceWhole(tracer, { ...pair, noisy: pair.clean }, { maps: [] })).damage).toBe(0);
  });
});
