import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { openTinySetup } from "../../../testing/stand-ins.ts";
import { sum } from "../../base/arrays.ts";
import { openSplits } from "../../probes/node/open-splits.ts";
import { statesOnDisk } from "../../probes/node/state-files.ts";
import { addProbes } from "../../probes/probe-file.ts";
import { statesInScratch } from "../../probes/scratch-states.ts";
import { stateBytes } from "../../probes/state-store.ts";
import { trainProbes } from "../../probes/train.ts";
import { readForeignProbes } from "./foreign-probes.ts";
import { recipeFor } from "./recipe.ts";
import { Training } from "./training.ts";

const TEXT = readFileSync("public/corpora/everyday.txt", "utf8");
const EVERYDAY = { public: new File([TEXT], "everyday") };
const TYPES = ["article", "nounnum"];
const MOST_TOKENS = 700;

/** A scratch file in memory, which records its largest size and write. */
function scratch(room = Infinity) {
  const bytes = Buffer.alloc(8e6);
  const seen = { size: 0, peak: 0, write: 0 };
  const make = statesInScratch({
    write(data, at) {
      bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), at);
      seen.peak = Math.max(seen.peak, (seen.size = at + data.byteLength));
      seen.write = Math.max(seen.write, data.byteLength);
    },
    read: (into, at) => bytes.copy(new Uint8Array(into.buffer, into.byteOffset, into.byteLength), 0, at),
    clear: () => (seen.size = 0),
  });
  const stateStore = (...shape) => ({ ...make(...shape), mostWaiting: MOST_TOKENS * stateBytes(setup.model) });
  return { seen, stateStore, isInMemory: false, room: async () => room };
}

const open = (text, states = scratch()) => Training.open(setup, { ...recipeFor(text, 1500), epochs: 2 }, states);
const dropped = (lines) => ({ files: [new File([lines.join("\n")], "mine.txt")], options: {} });

const folder = scratchFolder(afterAll);
let setup, inTerminal;
beforeAll(async () => {
  setup = await openTinySetup(folder);
  const splits = await openSplits({ train: "everyday" }, { seed: 1, limit: 1500 });
  inTerminal = await trainProbes(setup, { splits, types: TYPES, seed: 1, epochs: 2, stateStore: statesOnDisk });
});

it("gives, a type at a time and in small pieces, the probes that the command line trains together", async () => {
  const states = scratch();
  const training = await open(EVERYDAY, states);
  const files = [];
  for (const type of TYPES) {
    const estimate = await training.estimate(type);
    states.seen.peak = 0;
    const told = [];
    files.push(await training.train(type, estimate, (done) => told.push(done)));
    expect(states.seen).toMatchObject({ size: 0, peak: estimate.bytes });
    expect(states.seen.write).toBeLessThanOrEqual(MOST_TOKENS * 4 * setup.model.manifest.network.width);
    expect(told).toEqual(told.toSorted((a, b) => a - b));
    expect(told.at(-1) / sum(estimate.seconds)).toBeCloseTo(1, 1);
  }
  expect(JSON.parse(JSON.stringify(files.reduce(addProbes)))).toEqual(JSON.parse(JSON.stringify(inTerminal)));
});

it("refuses too few sentences, a type that would flag nothing or has no errors, and states that do not fit", async () => {
  const lines = TEXT.trim().split("\n");
  await expect(open(dropped(lines.slice(0, 40)))).rejects.toThrow("mine.txt has 40 sentences, which is too few");
  await expect((await open(EVERYDAY)).estimate("prep")).rejects.toThrow("too small for preposition probes");
  const bare = lines.map((line) => line.replace(/\b(an?|the) /gi, "my "));
  await expect((await open(dropped(bare))).estimate("article")).rejects.toThrow(
    /no article error\. Give more text, or other types\.$/,
  );
  await expect((await open(EVERYDAY, scratch(1000))).estimate("article")).rejects.toThrow("has room for 0 MB");
});

it("opens probes from elsewhere under any id, but not those of other weights or languages", async () => {
  const { manifest } = setup.model;
  const read = (change, text = JSON.stringify({ ...inTerminal, ...change })) =>
    readForeignProbes(new File([text], "p.json"), manifest, setup.task);
  expect(await read({ model: "renamed" })).toMatchObject({ model: manifest.id, probes: { article: {} } });
  await expect(read({ model: "gpt2", revision: "1" })).rejects.toThrow("probes of “gpt2”, not of tiny-t5");
  await expect(read({ revision: "0123456789" })).rejects.toThrow("revision “01234567” of tiny-t5");
  await expect(read({ target: "fr" })).rejects.toThrow("for English to French, not for English to German");
  const { article } = inTerminal.probes;
  await expect(read({ probes: { article: { ...article, states: article.states.slice(1) } } })).rejects.toThrow(
    "another model",
  );
  await expect(read({ probes: {} })).rejects.toThrow("holds no probes");
  await expect(read({}, '{"results": {}}')).rejects.toThrow("is not a file of probes");
  await expect(read({}, '{"probes"')).rejects.toThrow("cut short");
});

it("keeps the record of how each type was trained when a file of several trainings is added", () => {
  const { article, nounnum } = inTerminal.probes;
  const { precision, corpora } = inTerminal;
  const probes = { article, nounnum: { ...nounnum, training: { precision, corpora, seed: 3 } } };
  const all = addProbes({ ...inTerminal, probes: { prep: article } }, { ...inTerminal, seed: 2, probes });
  expect(Object.values(all.probes).map(({ training = all }) => training.seed)).toEqual([1, 2, 3]);
});
