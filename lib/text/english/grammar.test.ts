import fc from "fast-check";
import { expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { tagSentence } from "../sentence.ts";
import { TAGS } from "../tags.ts";
import { english } from "./grammar.ts";

const tagger = taggerOf("en");

const anyWord = fc.constantFrom(
  ...`constructor __proto__ . , ? " ' - 1990 é a an the of to on not is has can I he it that who there always very up
    dog dogs dog's eat eats eaten eating put red home London`.split(/\s+/),
);

it("answers for any word under any tags, and never calls one swap both agreement and verb form", () => {
  const tagged = fc.array(fc.tuple(anyWord, fc.constantFrom(...TAGS)), { minLength: 1, maxLength: 7 });
  const property = fc.property(tagged, anyWord, fc.boolean(), (pairs, noisy, keepsTags) => {
    const read = tagSentence(pairs.map(([text]) => text).join(" "), tagger);
    const sentence = keepsTags ? read : { ...read, tags: pairs.map(([, tag]) => tag) };
    const { articles, prepositions, agreement, verbForm, order, omissions, additions } = english;
    for (const word of sentence.words.keys()) {
      for (const part of [articles, prepositions, agreement, verbForm, additions]) {
        expect(part.isSure(sentence, word, noisy)).toBeTypeOf("boolean");
        part.controls(sentence, word);
      }
      for (const part of [agreement, verbForm]) {
        for (const { text } of part.wrongForms(sentence, word)) expect(part.covers(sentence, word, text)).toBe(true);
        part.formAt(sentence, word);
      }
      expect(agreement.covers(sentence, word, noisy) && verbForm.covers(sentence, word, noisy)).toBe(false);
      for (const place of [...order.wrongPlaces(sentence, word), ...order.rightPlaces(sentence, word)]) {
        expect(place !== word && place in sentence.words).toBe(true);
      }
      for (const ask of [english.isSureNumber, english.otherControls, omissions.isSure, additions.wordsBefore])
        ask(sentence, word);
    }
    english.spelling.misspellings(noisy);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
