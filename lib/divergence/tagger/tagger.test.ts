import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import { textsOf } from "../../text/words.ts";
import { safeThreshold } from "../filter/verdict.ts";
import { sidesOf } from "../judge.ts";
import { parseTaggerManifest } from "./manifest.ts";
import { openDivergenceTagger } from "./node/open.ts";
import { loadTagger } from "./tagger.ts";

const models = new ModelFolder(scratchFolder(afterAll));
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const PAIR = { source: "She ate an apple.", target: "Elle a mangé une pomme." };

describe.each(readdirSync("fixtures/taggers"))("%s", (name) => {
  const tagger = `fixtures/taggers/${name}`;
  const expected = readJson(`${tagger}/expected.json`);
  const pairs = expected.map(({ source, target }) => sidesOf({ source: source.text, target: target.text }));

  test.each([
    ["fp32", 1e-4],
    ["int8", 0.05],
  ])("gives PyTorch's logits at %s", async (precision, bound) => {
    const logits = await (await openDivergenceTagger({ tagger, models, precision })).logits(pairs);
    expect(pairs.map((sides) => textsOf(sides[1].words))).toEqual(expected.map(({ target }) => target.words));
    const theirs = expected.map(({ logit, source, target }) => [logit, source.logits, target.logits]);
    const ours = logits.map(({ pair, words }) => [pair, ...words]);
    expect(largestDifference(ours, theirs)).toBeLessThan(bound);
  });

  test("tags by its thresholds, and keeps the place of a pair that it cannot read", async () => {
    const { tag } = await openDivergenceTagger({ tagger, models, precision: "fp32" });
    const bad = [
      { ...PAIR, source: "\u0007" },
      { ...PAIR, target: "mot ".repeat(200) },
    ].map(sidesOf);
    const [empty, long, ...tagged] = await tag([...bad, ...pairs]);
    expect([empty.fault, long.fault]).toEqual(["the source is empty", expect.stringMatching(/\d+ tokens.*limit is 9/)]);
    const { thresholds } = readJson(`${tagger}/tagger.json`);
    expect(tagged.map(({ divergent, source }) => [divergent, source.tags])).toEqual(
      expected.map(({ logit, source }) => [
        logit > thresholds.pair,
        source.logits.map((word) => (word > thresholds.word ? "DIV" : "EQ")),
      ]),
    );
  });
});

describe("a user's folder", () => {
  const tagger = scratchFolder(afterAll);
  cpSync("fixtures/taggers/aligned", tagger, { recursive: true });
  const settings = readJson(join(tagger, "tagger.json"));
  function openWith(change) {
    writeFileSync(join(tagger, "tagger.json"), JSON.stringify({ ...settings, ...change }));
    return openDivergenceTagger({ tagger, models });
  }

  test("is built again when it changes, and is never listed as a translation model", async () => {
    for (const pair of [-99, 99]) {
      const { tag } = await openWith({ thresholds: { pair, word: 0 } });
      expect(await tag([sidesOf(PAIR)])).toMatchObject([{ divergent: pair < 0 }]);
    }
    expect(models.ids()).toEqual([]);
  });

  test.each([
    [{ layers: [3] }, "it reads layer 3 of 2"],
    [{ form: "joined" }, "its heads lack a pair.weight of shape [1,32]"],
    [{ adapter: true }, "adapter_config.json: there is no such file"],
    [{ version: 3 }, "Update Errata"],
  ])("is refused with %j", (change, message) => expect(openWith(change)).rejects.toThrow(message));
});

test("opens a tagger's folder of version 1, which has no safe threshold", async () => {
  const { tag, manifest } = await openDivergenceTagger({ tagger: "fixtures/stored/tagger-v1", models });
  expect(await tag([sidesOf(PAIR)])).toMatchObject([{ score: expect.any(Number) }]);
  expect(safeThreshold(manifest.tagger.calibration)).toBe(0.5);
});

// As the first release wrote it. Never write it again.
test("runs a tagger's pack of format 1", async () => {
  const stored = new ModelFolder("fixtures/stored/tagger-pack-v1");
  const manifest = parseTaggerManifest(readJson(join(stored.root, "pack.json")));
  const { logits } = await loadTagger(manifest, stored.read, await nodeRuntime());
  const [{ pair }] = await logits([sidesOf({ ...PAIR, source: "She ate an apple in the garden." })]);
  const inPyTorch = 1.154;
  expect(pair).toBeCloseTo(inPyTorch, 1);
});
