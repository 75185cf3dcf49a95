import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { applyEdits } from "../edit.ts";
import { order } from "./order.ts";

function moved(text: string, placesOf: typeof order.wrongPlaces) {
  const [sentence, word] = inEnglish(text);
  return placesOf(sentence, word).map((place) => applyEdits(sentence, [{ kind: "moved", word, place }]));
}

it.each([
  ["He *always drinks coffee.", "He drinks always coffee.", true],
  ["She opened the door *slowly.", "She opened slowly the door.", true],
  ["She bought a *red car.", "She bought a car red.", true],
  ["She is *not here.", "She not is here.", true],
  ["I picked *it up.", "I picked up it.", true],
  ["We love *them.", "We them love.", true],
  ["I know where *he is.", "I know where is he.", true],
  ["We fed *the dog.", "We fed dog the.", true],
  ["*The dog barks.", "Dog the barks.", true],
  ["She painted the *red door.", "She painted the door red.", false],
])("turns %s into %s, surely: %s", (text, noisy, isSure) => {
  const [sentence, word] = inEnglish(text);
  const place = order.wrongPlaces(sentence, word)[moved(text, order.wrongPlaces).indexOf(noisy)];
  expect(place).toBeDefined();
  expect(order.isSure(sentence, word, place)).toBe(isSure);
});

it("moves a determiner or the first word only for want of a better error, but knows that error", () => {
  expect(moved("*The dog chased the cat.", order.wrongPlaces)).toEqual([]);
  const [sentence, word] = inEnglish("He always feeds *the dog.");
  expect(order.wrongPlaces(sentence, word)).toEqual([]);
  expect(order.isSure(sentence, word, word + 1)).toBe(true);
  expect(order.isSure(sentence, word + 1, word)).toBe(true);
});

it.each([
  ["He *often drinks coffee.", ["He drinks coffee often.", "Often he drinks coffee."]],
  ["She opened the door *slowly.", ["She slowly opened the door."]],
  ["I picked *up the book.", ["I picked the book up."]],
  ["She bought a *red car.", []],
])("finds the right places in %s", (text, right) => {
  expect(moved(text, order.rightPlaces)).toEqual(right);
});
