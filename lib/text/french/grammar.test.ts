import fc from "fast-check";
import { expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { tagSentence } from "../sentence.ts";
import { TAGS } from "../tags.ts";
import { french } from "./grammar.ts";

const tagger = taggerOf("fr");

const WORDS = "constructor __proto__ , « ! l' de le en a est a-t-il je ne pas qui mangé manger souvent chat rouge 3 猫";
const anyWord = fc.constantFrom(...WORDS.split(" "));

it("answers for any words with any tags, and never covers a swap twice", () => {
  const { articles, prepositions, agreement, verbForm, order, omissions, additions } = french;
  const tagged = fc.array(fc.tuple(anyWord, fc.constantFrom(...TAGS)), { minLength: 1, maxLength: 6 });
  const property = fc.property(tagged, fc.oneof(anyWord, fc.constant("")), (pairs, noisy) => {
    const text = pairs.map(([word]) => word).join(" ");
    const sentence = { ...tagSentence(text, tagger), tags: pairs.map(([, tag]) => tag) };
    sentence.words.forEach((_, word) => {
      for (const errors of [articles, prepositions, agreement, verbForm, additions]) {
        errors.isSure(sentence, word, noisy);
        errors.controls(sentence, word);
      }
      for (const errors of [agreement, verbForm]) {
        errors.formAt(sentence, word);
        for (const wrong of errors.wrongForms(sentence, word))
          expect(errors.covers(sentence, word, wrong.text)).toBe(true);
      }
      expect(agreement.covers(sentence, word, noisy) && verbForm.covers(sentence, word, noisy)).toBe(false);
      const { isSureNumber, otherControls } = french;
      for (const ask of [isSureNumber, otherControls, omissions.isEligible, omissions.isSure, additions.wordsBefore])
        ask(sentence, word);
      for (const place of [...order.wrongPlaces(sentence, word), ...order.rightPlaces(sentence, word)]) {
        order.isSure(sentence, word, place);
        expect(place !== word && place in sentence.words).toBe(true);
      }
      french.spelling.misspellings(noisy);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
