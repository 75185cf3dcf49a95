import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { agreement } from "./agreement.ts";

it.each([
  ["She *walks to work.", ["walk"], true],
  ["I *am late.", ["is", "are"], true],
  ["They *don’t know.", ["doesn't"], true],
  ["The price of these shoes *is high.", ["are"], true],
  ["Why *does he cry?", ["do"], true],
  ["I know a man who *sings.", ["sing"], true],
  ["Tom *has a boat.", ["have"], true],
  ["The team *is ready.", ["are"], false],
  ["The sheep *is asleep.", ["are"], false],
  ["If he *was here, we could start.", ["were"], false],
  ["I insist that she *leaves.", ["leave"], false],
  ["He is a friend of the twins who *sing.", ["sings"], false],
])("%s can become %j, surely: %s", (text, wrong, isSure) => {
  expect(agreement.wrongForms(...inEnglish(text)).map(({ text }) => text)).toEqual(wrong);
  for (const noisy of wrong) expect(agreement.isSure(...inEnglish(text), noisy)).toBe(isSure);
});

it.each(["She *walked home.", "She can *walk.", "*Close the door.", "He *puts it there.", "Let the dog *sleep."])(
  "leaves %s alone",
  (text) => expect(agreement.wrongForms(...inEnglish(text))).toEqual([]),
);

it("covers neither a change of tense nor an infinitive", () => {
  expect(agreement.covers(...inEnglish("He *is here."), "are")).toBe(true);
  expect(agreement.covers(...inEnglish("He *is here."), "was")).toBe(false);
  expect(agreement.covers(...inEnglish("He wants to *eat."), "eats")).toBe(false);
});

it("names a form whether or not it agrees", () => {
  const names = ["He *has a dog.", "He *have a dog.", "He will *have a dog."].map((text) =>
    agreement.formAt(...inEnglish(text)),
  );
  expect(names).toEqual(["singular", "plural", null]);
});

it.each([
  ["She *walks to work.", "walked"],
  ["I *was late.", "am"],
  ["They *aren't here.", "weren't"],
  ["I *wasn't late.", undefined],
  ["If he *were here, we could start.", undefined],
])("gives %s the other tense as its first control", (text, control) => {
  expect(agreement.controls(...inEnglish(text))[0]).toBe(control);
});
