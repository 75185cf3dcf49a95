import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { tabulate } from "../../lib/base/arrays.ts";
import { remembering } from "../../lib/model/translate/remembering.ts";
import { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import { causalStateSchema, runCausalTest } from "../../lib/study/causal/causal.ts";
import { sumStudy } from "../../lib/study/run.ts";
import { restoreSums } from "../../lib/study/sums/saved.ts";
import { blocksOf, storeSums } from "../../lib/study/sums/stored.ts";
import { StudySums } from "../../lib/study/sums/sums.ts";
import { scratchFolder } from "../../testing/cli.ts";
import { openTinySetup, openTinyTranslator, selfReferenced, standInTranslator } from "../../testing/stand-ins.ts";
import { streamStateSchema } from "./draft-output.ts";

const folder = scratchFolder(afterAll);
const workIn = (name) => new UnfinishedWork(join(folder, name));
let setup;
beforeAll(async () => {
  const tiny = await openTinySetup(folder);
  setup = {
    ...tiny,
    translator: standInTranslator((text, mask) => `${mask} ${text}`, await openTinyTranslator(tiny, folder)),
  };
});

/** Hooks that stop a run at its nth report of progress. */
function stoppingAt(report, work) {
  const controller = new AbortController();
  return { work, signal: controller.signal, onProgress: () => --report === 0 && controller.abort() };
}

const LONG = "word ".repeat(300);

describe("a study", () => {
  // The second chunk has no usable sentence, and there are enough words for CKA's products.
  const rows = tabulate(340, (i) =>
    i >> 5 === 1 || i % 50 === 7 ? LONG : `The cat of ${i} saw ${i % 9 ? "a" : "a 猫"} dog.`,
  );
  const corpus = selfReferenced(rows);
  const request = { errors: ["article"] };
  const exactly = ({ study, sums }) => JSON.stringify([study, storeSums(sums), blocksOf(sums).map(String)]);

  it.each([0, 5])("ends with the very sums of an unbroken run, with %i batches ahead", async (ahead) => {
    const lanes = { ahead, encode: (sequences) => setup.model.encoder.encode(sequences) };
    const run = (hooks) => sumStudy({ ...setup, lanes }, corpus, request, hooks);
    const reached = [];
    let last;
    do {
      last = await run(stoppingAt(9 + (reached.length % 4), workIn(`study-${ahead}`)));
      reached.push(last.study.sentences);
    } while (last.study.partial && reached.length < 50);
    expect(reached.length).toBeGreaterThan(3);
    expect(last.sums.groups.get("article").cka.products).not.toBeNull();
    expect(exactly(last)).toBe(exactly(await run()));
  });

  it("names the remedy for a damaged save", async () => {
    await sumStudy(setup, corpus, request, stoppingAt(4, workIn("damaged")));
    const path = join(folder, "damaged", "state");
    truncateSync(path, readFileSync(path).length - 1);
    await expect(sumStudy(setup, corpus, request, { work: workIn("damaged") })).rejects.toThrow(
      /Cannot go on from the work in .*damaged. It is cut short. Remove that folder/,
    );
  });
});

it("goes on with a causal test from a stop in either half", async () => {
  const corpus = selfReferenced(tabulate(70, (i) => [`An egg, ${i}.`, `A egg, ${i}.`]));
  const run = (hooks) => runCausalTest(setup, corpus, { sizes: [1], draws: 1 }, hooks);
  await expect(run(stoppingAt(2, workIn("causal")))).rejects.toThrow(/aborted/);
  expect(await run(stoppingAt(2, workIn("causal")))).toMatchObject({ partial: true, chosenOn: 35, testedOn: 16 });
  expect(await run({ work: workIn("causal") })).toEqual(await run());
});

it("adds no damage to a causal test that was begun before there was any", async () => {
  const corpus = selfReferenced(tabulate(70, (i) => [`An egg, ${i}.`, `A egg, ${i}.`]));
  const run = (hooks) => runCausalTest(setup, corpus, { sizes: [1], draws: 1 }, hooks);
  const work = workIn("older");
  const save = work.save.bind(work);
  work.save = (state, options) =>
    save(JSON.parse(JSON.stringify(state, (key, value) => (key === "damage" ? undefined : value))), options);
  expect(await run(stoppingAt(4, work))).toMatchObject({ partial: true, testedOn: 16 });
  const [resumed, whole] = [await run({ work: workIn("older") }), await run()];
  expect(whole.unmasked.damage.value).toBeGreaterThan(0);
  expect(resumed.unmasked).toEqual({ ...whole.unmasked, damage: undefined });
});

it("translates no batch twice, even after a kill in the middle of keeping one", async () => {
  const translator = await openTinyTranslator(setup, folder);
  const requests = tabulate(9, (i) => ({ text: `A ${"big ".repeat(i % 5)}frog.` }));
  // Four sentences a batch.
  const beams = 64;
  const expected = await translator.translate(requests, { beams });

  const controller = new AbortController();
  let told = 0;
  const stopping = { beams, signal: controller.signal, onDone: () => ++told === 4 && controller.abort() };
  await expect(remembering(translator, workIn("batches")).translate(requests, stopping)).rejects.toThrow(/aborted/);
  appendFileSync(join(folder, "batches", "translations.jsonl"), '\n{"version":1,"ke');

  const sizes = [];
  const counting = Object.create(translator);
  counting.translate = (batch, options) => (sizes.push(batch.length), translator.translate(batch, options));
  for (let run = 0; run < 2; run++) {
    expect(await remembering(counting, workIn("batches")).translate(requests, { beams })).toEqual(expected);
  }
  expect(sizes).toEqual([4, 1]);
});

it("keeps apart two jobs that differ only inside a map of typed arrays", async () => {
  const folderOf = async (weight) =>
    (await UnfinishedWork.beside(join(folder, "out"), { weights: new Map([["a", Float32Array.of(weight)]]) })).folder;
  expect(new Set(await Promise.all([1, 1, 2].map(folderOf))).size).toBe(2);
});

it("opens the stored examples of version 1", async () => {
  const stored = (name) => new UnfinishedWork(`fixtures/stored/unfinished-v1/${name}`);
  const sums = new StudySums(setup.model.encoder.network);
  expect(restoreSums(stored("study"), sums)).toEqual({ chunks: 1, plans: 0 });
  expect([sums.sentences, sums.groups.get("article").cka.held.length]).toEqual([32, 2]);

  const states = [];
  stored("causal").restore(causalStateSchema, (state) => states.push(state));
  stored("translate").restore(streamStateSchema, (state) => states.push(state));
  expect(states).toMatchObject([
    { chunks: [1, 2], unmasked: { length: 1 } },
    { done: 512, line: 512 },
  ]);
  const batch = { batch: [{ text: "A frog." }], beams: 1 };
  expect(await stored("translate").remember(batch, () => expect.unreachable())).toMatchObject([{ cut: true }]);
});
