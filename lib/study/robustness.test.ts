import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { openTinySetup, selfReferenced, standInTranslator } from "../../testing/stand-ins.ts";
import { tabulate } from "../base/arrays.ts";
import { corpusScores, sentenceStatistics, SIGNATURES, sumStatistics } from "../metrics/scores.ts";
import { parseMask } from "../model/mask.ts";
import { readShards, shardBytes } from "./node/shard-file.ts";
import { runStudy, sumStudy } from "./run.ts";
import { mergeShards } from "./sums/merge.ts";

const folder = scratchFolder(afterAll);
let setup;
beforeAll(async () => {
  setup = await openTinySetup(folder);
});

const translating = (translate = (text) => text) => ({ ...setup, translator: standInTranslator(translate) });
const sentences = (count) => tabulate(count, (i) => (i % 4 ? `We saw the dog ${i} times.` : `Go away, ${i}!`));

it("scores all sentences, with an error or not, and gives an interval", async () => {
  const corpus = sentences(8);
  const { robustness, settings, examples } = await runStudy(translating(), selfReferenced(corpus), {
    errors: ["article"],
  });
  const noisy = [...corpus];
  for (const example of [...examples.article.best, ...examples.article.worst]) noisy[example.line - 1] = example.noisy;
  const expected = corpusScores(sumStatistics(noisy.map((text, i) => sentenceStatistics(text, corpus[i]))));

  expect(settings).toMatchObject({ beams: 1, reference: { name: "ref.txt" } });
  expect(robustness).toMatchObject({ signatures: { chrf: SIGNATURES.chrf }, rows: [{ sentences: 8, changed: 6 }] });
  for (const metric of ["bleu", "chrf"]) {
    const { clean, noisy, difference, low, high } = robustness.rows[0][metric];
    expect([clean, noisy, difference]).toEqual(
      [100, expected[metric], 100 - expected[metric]].map((v) => expect.closeTo(v, 4)),
    );
    expect(0 < low && low < difference && difference < high).toBe(true);
  }
});

it("counts the sentences whose translation was cut", async () => {
  const translator = {
    translate: async (requests) => requests.map(({ text }) => ({ text, cut: text.startsWith("Go") })),
  };
  const { robustness } = await runStudy({ ...setup, translator }, selfReferenced(sentences(8)), {
    errors: ["article"],
  });
  expect(robustness.rows).toMatchObject([{ cut: 2 }]);
});

it("translates the noisy side under the mask, and the clean side only if asked", async () => {
  const silenced = translating((text, mask) => (mask === "1.2" ? "" : text));
  const corpus = selfReferenced([["An egg is here.", "A egg is here."]]);
  for (const maskBoth of [false, true]) {
    const { robustness } = await runStudy(silenced, corpus, { mask: parseMask("1.2"), maskBoth });
    expect(robustness.rows).toMatchObject([{ source: "pairs", chrf: { clean: maskBoth ? 0 : 100, noisy: 0 } }]);
  }
});

it("attacks only when MORPHEUS is named, and measures every word that it changes", async () => {
  const corpus = selfReferenced(["The old man saw the dog.", "Oh no!"]);
  expect((await runStudy(translating(), corpus)).results).not.toHaveProperty("morpheus");
  const { results, robustness, examples } = await runStudy(translating(), corpus, { errors: ["morpheus"] });
  const changed = [...examples.morpheus.best, ...examples.morpheus.worst];
  const differing = changed[0].noisy.split(" ").filter((word) => !changed[0].clean.split(" ").includes(word));
  expect(differing.length).toBeGreaterThan(1);
  expect(results.morpheus).toMatchObject({ n: differing.length, control: null });
  expect(robustness.rows).toMatchObject([{ source: "morpheus", sentences: 2, changed: 1 }]);
  await expect(runStudy(setup, corpus)).rejects.toThrow(/Add a translator/);
});

it("merges shards into the study of one run", async () => {
  const [corpus, request] = [selfReferenced(sentences(70)), { errors: ["article", "morpheus"] }];
  const paths = [2, 1].map((index) => join(folder, `${index}.json`));
  for (const [place, index] of [2, 1].entries()) {
    const shard = await sumStudy(translating(), corpus, { ...request, shard: { index, count: 2 } });
    writeFileSync(paths[place], shardBytes(shard));
  }
  expect(await mergeShards(readShards(paths))).toEqual(await runStudy(translating(), corpus, request));

  const other = { ...corpus, reference: { name: "ref.txt", sha256: "c" } };
  writeFileSync(paths[0], shardBytes(await sumStudy(translating(), other, { shard: { index: 2, count: 2 } })));
  await expect(mergeShards(readShards(paths))).rejects.toThrow(/differ in references' checksum/);

  const { model } = translating();
  const repacked = { ...model, manifest: { ...model.manifest, layers: model.manifest.layers.toReversed() } };
  const shard = await sumStudy({ ...translating(), model: repacked }, corpus, {
    ...request,
    shard: { index: 2, count: 2 },
  });
  writeFileSync(paths[0], shardBytes(shard));
  await expect(mergeShards(readShards(paths))).rejects.toThrow(/different packs/);
});

it.each(["article", "morpheus"])("keeps what is done when it is stopped while translating: %s", async (type) => {
  const controller = new AbortController();
  const stopping = translating((text) => (text.includes("37") && controller.abort(), text));
  const study = await runStudy(stopping, selfReferenced(sentences(40)), { errors: [type] }, controller);
  expect(study).toMatchObject({ partial: true, sentences: 32, robustness: { rows: [{ sentences: 32 }] } });
});
