import { beforeAll, expect, it } from "vitest";
import { sum } from "../base/arrays.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import { harmFigure } from "./figures/harm.ts";
import { harmReading, spreadReading } from "./readings/damage.ts";
import { foretellingVerdict, patchReading, whyNoShares } from "./readings/maps.ts";

let analyzer;
beforeAll(async () => {
  analyzer = await openAnalyzer();
});

const DOGS = { clean: "The dogs bark at night.", noisy: "The dog bark at night." };
const damageOf = (request) => analyzer.trace(request, { maps: [] });
const greedily = async (text, options = {}) => (await analyzer.translate(text, { beams: 1, ...options })).text;

it("finds no damage in a correct sentence, with or without a mask, and draws no share of it", async () => {
  for (const mask of ["", "2.*,3.ff"]) {
    const trace = await damageOf({ clean: DOGS.clean, noisy: DOGS.clean, mask: parseMask(mask) });
    expect(trace.damage).toBe(0);
    expect(trace.targetWords.filter(({ alternative }) => alternative.changes || alternative.rival)).toEqual([]);
    expect([harmReading(trace), whyNoShares(trace)].join()).toMatch(/are the same.*no damage to trace/);
    expect(harmFigure(trace).series[0].values[0]).toBe(0);
  }
});

it("says that a damage is within the noise, and only then", async () => {
  const trace = await damageOf({ clean: "It was a long day.", noisy: "It was an long day." });
  expect(trace.damage).toBeGreaterThan(0);
  expect(whyNoShares({ ...trace, damage: 0.9 * trace.noise })).toContain("within the 8-bit noise");
  expect(spreadReading({ ...trace, damage: 0.9 * trace.noise })).not.toContain("of the damage");
  expect(whyNoShares(await damageOf(DOGS))).toBeNull();
});

it("spreads all of the damage over the words, and spells out the word that the model turns to", async () => {
  const trace = await damageOf(DOGS);
  expect(sum(trace.targetWords.map(({ damage }) => damage))).toBeCloseTo(trace.damage, 9);
  expect(trace.targetWords.flatMap(({ steps }) => steps)).toEqual([...trace.output.keys()]);
  const first = trace.targetWords.findIndex(({ alternative }) => alternative.changes);
  const words = (await analyzer.translate(DOGS.noisy, { beams: 1 })).words.map(({ text }) => text);
  expect([
    ...trace.targetWords.slice(0, first).map(({ text }) => text),
    trace.targetWords[first].alternative.rival.text,
  ]).toEqual(words.slice(0, first + 1));
  expect(spreadReading(trace)).toContain(`rather have “${words[first]}”`);
});

it("names the longer word where a rival only adds an ending to the word before", async () => {
  const trace = await damageOf({ clean: "These books are mine.", noisy: "These book are mine." });
  expect(trace.targetWords[1].alternative.rival).toMatchObject({ text: "Dieses", lengthens: "Diese" });
});

it.each([
  ["Everything depends on the weather.", "Everything depends of the weather."],
  ["Three students asked a question.", "Three student asked a question."],
  ["He bought the bicycle.", "He bought a bicycle."],
  ["They live in a small village.", "They live in small village."],
])("says that the words change just if the greedy translation of %s does", async (clean, noisy) => {
  const changes = (await greedily(clean)) !== (await greedily(noisy));
  expect(spreadReading(await damageOf({ clean, noisy }))).toMatch(
    changes ? /^The greedy translation changes/ : /^No change in the words/,
  );
});

it("says that it came close only if the error brought a rival near", async () => {
  const trace = await damageOf(DOGS);
  const withRival = (clean, noisy) => {
    const alternative = { changes: false, own: { clean: 0.5, noisy: 0.5 }, rival: { text: "x", clean, noisy } };
    return spreadReading({ ...trace, targetWords: [{ ...trace.targetWords[0], alternative }] });
  };
  expect(withRival(0.1, 0.4)).toContain("but it came close: “x” rises from 10% to 40%");
  expect(withRival(0.01, 0.1)).toContain("did not come close");
  expect(withRival(0.39, 0.4)).not.toContain("close");
});

it("gives each control the damage of its own sentence", async () => {
  const [{ controls }] = (await damageOf({ ...DOGS, control: "cats" })).errors;
  expect(controls.at(-1)).toEqual({
    text: "cats",
    typed: true,
    damage: (await damageOf({ ...DOGS, noisy: "The cats bark at night." })).damage,
  });
});

it("translates with a patch: the error word's embedding restores the clean translation, and another's nothing", async () => {
  const patched = async (patch, masking = {}) =>
    (await analyzer.translatePatched({ ...DOGS, ...masking }, patch, { beams: 1 })).text;
  const [clean, noisy] = [await greedily(DOGS.clean), await greedily(DOGS.noisy)];
  expect(noisy).not.toBe(clean);
  expect([await patched({ state: 0, word: 1 }), await patched({ state: 0, word: 3 })]).toEqual([clean, noisy]);
  const masking = { mask: parseMask("1.*,2.*") };
  expect(await patched({ state: 0, word: 1 }, masking)).toBe(await greedily(DOGS.clean, masking));
  await expect(patched({ state: 7, word: 1 })).rejects.toThrow(
    "no patch 7:2: the states are 0 to 6, and the noisy words 1 to 6",
  );
  await expect(patched({ layer: 1, head: 9 })).rejects.toThrow("no head 1.9");
});

it("patches an extra word by removing it, and says that a missing one cannot be", async () => {
  const [short, long] = ["They live in peace.", "They live in the peace."];
  const extra = await analyzer.trace({ clean: short, noisy: long }, { maps: ["words"] });
  expect(extra.patched[0]).toEqual(extra.words.map(({ text }) => (text === "the" ? 0 : extra.damage)));
  expect(patchReading(extra)).toContain("Removing “the” restores 100%");
  const missing = await analyzer.trace({ clean: long, noisy: short }, { maps: ["words"] });
  expect(new Set(missing.patched[0])).toEqual(new Set([missing.damage]));
  expect(patchReading(missing)).toContain("A missing word cannot be patched");
});

it("goes on after a stop to the very numbers of an unbroken trace", async () => {
  const request = { clean: "We saw two birds.", noisy: "We saw two bird." };
  const controller = new AbortController();
  const reports = [];
  const onProgress = ({ done }) => reports.push(done) === 3 && controller.abort();
  await expect(analyzer.trace(request, { maps: ["words"], signal: controller.signal, onProgress })).rejects.toThrow(
    /aborted/,
  );
  const resumed = await analyzer.trace(request, { maps: ["words"], onProgress });
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  await damageOf(DOGS);
  expect(resumed).toEqual(await analyzer.trace(request, { maps: ["words"] }));
  expect((await damageOf(request)).patched).toBeNull();
});

it("calls a correlation that chance could give no foretelling", () => {
  expect([0.2, 0.4, 0.7, -0.5].map((value) => foretellingVerdict(value, 48).split(":")[0])).toEqual([
    "No",
    "In part",
    "Yes",
    "No, the other way round",
  ]);
});

it("says when the mask alone derails the translation, and does not blame the error", async () => {
  const trace = await damageOf({ ...DOGS, mask: parseMask("1.*,2.*,1.ff,2.ff") });
  expect(await greedily(DOGS.clean, { mask: trace.mask })).not.toBe(trace.translation);
  expect(spreadReading(trace)).toMatch(/^Under this mask, even the clean sentence leaves/);
  expect(harmReading(trace, trace.errors[0])).toContain("less damage need not mean a better one");
  expect((await damageOf(DOGS)).targetWords.filter(({ alternative }) => alternative.cleanDeparts)).toEqual([]);
});

it("gives no one of several errors the joint leak, and holds no control against them all", async () => {
  const trace = await analyzer.trace(
    { clean: "Two cats sit on a mat.", noisy: "Two cat sit at a mat." },
    { maps: ["words"] },
  );
  expect(patchReading(trace)).toMatch(/^Of the changed words/);
  expect(patchReading(trace) + harmReading(trace, trace.errors[0])).not.toMatch(/leaks|control/);
});

it("says when a beam search decides otherwise than the greedy one", async () => {
  const trace = await damageOf(DOGS);
  expect([true, false].map((changes) => spreadReading(trace, changes).includes("decides otherwise"))).toEqual([
    false,
    true,
  ]);
});
