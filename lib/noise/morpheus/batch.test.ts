import { expect, it } from "vitest";
import { tabulate } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { splitWords } from "../../text/words.ts";
import { morpheusBatch } from "./batch.ts";
import { morpheus } from "./morpheus.ts";

const NOUNS = ["cat", "dog", "bird", "horse", "cow"];

/** More than run side by side, and of unlike lengths. */
const targets = tabulate(130, (index) => {
  const text = `${index} ${NOUNS.slice(0, index % 6).join(" ")} !`;
  const words = splitWords(text);
  const tags = words.map((word) => (NOUNS.includes(word.text) ? "NOUN" : "X"));
  return { sentence: { text, words, tags, language: "en" }, reference: index % 2 ? `${index} cats dog !` : undefined };
});
const copy = async (texts) => texts;

it("gives what the searches give one by one, from a few full calls", async () => {
  const calls = [];
  const results = await morpheusBatch(targets, { translate: (texts) => (calls.push(texts.length), copy(texts)) });
  for (const [index, { sentence, reference }] of targets.entries()) {
    expect(results[index]).toEqual(await morpheus(sentence, { translate: copy, reference }));
  }
  expect(calls.slice(0, 2)).toEqual([96, 96]);
  expect(calls.length).toBeLessThan(25);
});

it("ends only the search whose candidate is refused", async () => {
  const refusal = new UserError("Too long.");
  function check(text) {
    if (text === "1 cats !") throw refusal;
  }
  const results = await morpheusBatch(targets.slice(0, 3), { translate: copy, check });
  expect(results).toMatchObject([{ noisy: { changes: [] } }, refusal, { noisy: { text: "2 cats dogs !" } }]);
});

it("rejects when the translator fails, or on a signal", async () => {
  const translate = () => Promise.reject(new UserError("Too many beams."));
  await expect(morpheusBatch(targets, { translate })).rejects.toThrow("Too many beams.");
  const controller = new AbortController();
  const options = { translate: copy, signal: controller.signal, onDone: () => controller.abort("stopped") };
  await expect(morpheusBatch(targets, options)).rejects.toBe("stopped");
});
