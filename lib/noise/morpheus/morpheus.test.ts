import { expect, it } from "vitest";
import type { Language } from "../../text/languages.ts";
import { tagSentence } from "../../text/sentence.ts";
import type { Tag } from "../../text/tags.ts";
import { morpheus, type MorpheusStep } from "./morpheus.ts";

const tagged = (text: string, tags: string, language: Language = "en") =>
  tagSentence(text, { language, accuracy: 1, tag: () => tags.split(" ") as Tag[] });
const SENTENCE = tagged("Dogs and  cats.", "NOUN CCONJ NOUN PUNCT");
const TOKENS = [..."abcdefgh"];

/** A translator that loses as many of its eight tokens as `damage` says. */
function translator(damage: Record<string, number>) {
  const batches: string[][] = [];
  async function translate(texts: string[]) {
    batches.push(texts);
    return texts.map((text) => TOKENS.slice(damage[text] ?? 0).join(" "));
  }
  return { translate, batches };
}

it("builds on each change that lowers BLEU", async () => {
  const { clean, noisy } = await morpheus(SENTENCE, translator({ "Dog and  cats.": 1, "Dog and  cat.": 2 }));
  expect(clean).toMatchObject({ text: SENTENCE.text, changes: [], bleu: 100 });
  expect(noisy).toEqual({
    text: "Dog and  cat.",
    changes: [
      { word: 0, original: "Dogs", replacement: "Dog" },
      { word: 2, original: "cats", replacement: "cat" },
    ],
    translation: "c d e f g h",
    bleu: expect.closeTo(100 * Math.exp(1 - 8 / 6)),
  });
});

it.each([
  ["backward", 3, "Dogs and  cat."],
  ["forward", 1, "Dog and  cats."],
  ["forward, on a tie", 2, "Dog and  cats."],
])("keeps the worse of the two searches: %s", async (_, damage, text) => {
  const { noisy } = await morpheus(SENTENCE, translator({ "Dog and  cats.": 2, "Dogs and  cat.": damage }));
  expect(noisy.text).toBe(text);
});

it("translates a word's forms together, none twice, and keeps the worst", async () => {
  const { translate, batches } = translator({ "We walks": 1, "We walking": 3, "We walked": 2 });
  const { noisy } = await morpheus(tagged("We walk", "PRON VERB"), { translate });
  expect(noisy.text).toBe("We walking");
  expect(batches).toEqual([["We walk"], ["We walks", "We walking", "We walked"]]);
});

it("scores against the reference, and changes nothing if no form does worse", async () => {
  const damaged = translator({ "Dogs and  cats.": 2, "Dog and  cats.": 2 });
  const { clean, noisy } = await morpheus(SENTENCE, { ...damaged, reference: TOKENS.join(" ") });
  expect(clean.bleu).toBeLessThan(100);
  expect(noisy).toEqual(clean);
});

it("reports every step, and ends when BLEU is 0", async () => {
  async function stepsWith(damage: Record<string, number>) {
    const steps: MorpheusStep[] = [];
    await morpheus(SENTENCE, { ...translator(damage), onStep: (step) => steps.push(step) });
    return steps.map(({ direction, word, done, total }) => `${direction} ${word} ${done}/${total}`);
  }
  expect(await stepsWith({})).toEqual(["forward 0 1/4", "forward 2 2/4", "backward 2 3/4", "backward 0 4/4"]);
  expect(await stepsWith({ "Dog and  cats.": 8 })).toEqual(["forward 0 1/4"]);
});

it("translates nothing more once it is stopped", async () => {
  const { translate, batches } = translator({});
  const controller = new AbortController();
  const search = morpheus(SENTENCE, { translate, signal: controller.signal, onStep: () => controller.abort() });
  await expect(search).rejects.toMatchObject({ name: "AbortError" });
  expect(batches).toHaveLength(2);
});

it("inflects French", async () => {
  const damage = { "L'animaux dort": 1, "L'animaux dormez": 2 };
  const { noisy } = await morpheus(tagged("L'animal dort", "DET NOUN VERB", "fr"), translator(damage));
  expect(noisy.text).toBe("L'animaux dormez");
});
