import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { verbForm } from "./verb-form.ts";

it.each([
  ["She has already *eaten.", "eat ate eating eated"],
  ["Can you *swim?", "swimming swam swims"],
  ["They are *walking home.", "walk walked"],
  ["She has *put it away.", "putting"],
  ["She *eats fish.", ""],
])("%s can become %s", (text, wrong) => {
  expect(
    verbForm
      .wrongForms(...inEnglish(text))
      .map(({ text }) => text)
      .join(" "),
  ).toBe(wrong);
});

it.each([
  ["She has *eaten the cake.", "eat", true],
  ["She has *gone home.", "went", true],
  ["He can *eat.", "eating", true],
  ["He wants to *eat.", "eats", true],
  ["We enjoy *swimming.", "swim", true],
  ["He left without *paying the bill.", "pay", true],
  ["She *ate the cake.", "eated", true],
  ["They want to *find a school.", "found", false],
  ["She has *worked.", "work", false],
  ["The door was *opened.", "open", false],
  ["The fish is *eating.", "eaten", false],
  ["He *goes home.", "going", false],
])("%s with %s is covered, and sure: %s", (text, noisy, isSure) => {
  expect(verbForm.covers(...inEnglish(text), noisy)).toBe(true);
  expect(verbForm.isSure(...inEnglish(text), noisy)).toBe(isSure);
});

it.each(["eat", "ate", "drinking"])("does not cover %s for a finite verb", (noisy) => {
  expect(verbForm.covers(...inEnglish("She *eats fish."), noisy)).toBe(false);
});

it("names a wrong form by its looks, under the clean tags", () => {
  const [sentence, word] = inEnglish("She has *eaten the cake.");
  const nameOf = (text: string) =>
    verbForm.formAt({ ...sentence, words: sentence.words.with(word, { ...sentence.words[word], text }) }, word);
  expect(["eaten", "eat", "eating", "eated"].map(nameOf)).toEqual(["participle", "infinitive", "gerund", "participle"]);
});

it.each([
  ["She has *eaten the cake.", "changed"],
  ["She has *decided to leave.", "promised"],
  ["He will *be happy.", "seem"],
  ["She has *given him the cake.", undefined],
])("gives %s a control that takes what follows", (text, control) => {
  expect(verbForm.controls(...inEnglish(text))[0]).toBe(control);
});
