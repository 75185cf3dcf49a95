import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../base/random.ts";
import { PAPER_TYPES } from "../../noise/error-types.ts";
import { injectError } from "../../noise/inject.ts";
import type { Language } from "../../text/languages.ts";
import { replaceWord, tagSentence } from "../../text/sentence.ts";
import { parseTagger } from "../../text/tagger/tagger.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import { applyChange, applyTyping, belongingsOf, type Draft } from "./belongings.ts";
import { readSentenceLink } from "./sentence-link.ts";

/** The clean sentence's field, as a browser reports its edits. */
class Typist {
  draft: Draft;
  /** The view after each key. */
  seen = [];

  constructor(
    given,
    readonly language: Language = "en",
  ) {
    const view = { ...readSentenceLink("").view, ...given };
    this.draft = { view, belongings: belongingsOf(view, language) };
  }

  get view() {
    return this.draft.view;
  }

  paste(start: number, end: number, text: string) {
    const clean = this.view.clean.slice(0, start) + text + this.view.clean.slice(end);
    const keystroke = { caret: start + text.length, typed: text || undefined };
    this.draft = applyTyping(this.draft, { clean, keystroke, noisyFollows: true }, this.language);
    this.seen.push(this.view);
    return this;
  }

  /** Over the selection `[start, end)`. */
  type(start: number, end: number, keys: string) {
    [...keys].forEach((key, index) => this.paste(start + index, index ? start + index : end, key));
    return this;
  }

  backspace(start: number, end: number) {
    for (let caret = end; caret > start; caret--) this.paste(caret - 1, caret, "");
    return this;
  }

  delete(start: number, end: number) {
    for (let left = end - start; left > 0; left--) this.paste(start, start + 1, "");
    return this;
  }

  cut(start: number, end: number) {
    return this.paste(start, end, "");
  }

  find(text: string): [number, number] {
    const start = this.view.clean.indexOf(text);
    return [start, start + text.length];
  }

  change(change) {
    this.draft = applyChange(this.draft, change, this.language);
    return this;
  }
}

// No word is twice in a sentence, so that a pair has one alignment.
const SENTENCES = {
  en: ["The cat sat on a mat.", "We live in a small house, near two old farms.", "An owl waited for the children"],
  fr: [
    "L'homme parle de la pluie.",
    "Les enfants jouent avec un chien d'ici.",
    "Elle dort dans l'herbe, sous des pins",
  ],
};
const EXTRA = { en: "about", fr: "parmi" };
const KINDS = [...PAPER_TYPES, "missing", "extra"] as const;
const REMOVALS = ["backspace", "delete", "cut"] as const;

describe.each(["en", "fr"] as const)("key by key in %s", (language) => {
  const tagger = parseTagger(JSON.parse(readFileSync(`public/taggers/${language}.json`, "utf8")));
  const texts = (text: string) => textsOf(splitWords(text, language));
  const sentences = fc.constantFrom(...SENTENCES[language]);

  /** `needs` are the clean words that the error cannot outlive, and `of` gives each clean word's noisy words. */
  function pairWith(clean: string, kind: (typeof KINDS)[number], seed: number) {
    const words = splitWords(clean, language);
    const pair = (noisy: string, word: number, inPlace: string[], needs = [word]) => ({
      ...{ clean, noisy, words, needs },
      of: (index: number) => (index === word ? inPlace : [words[index].text]),
    });
    const word = 1 + (seed % (words.length - 2));
    const { start, end, text } = words[word];
    if (kind === "missing") return pair(`${clean.slice(0, start)} ${clean.slice(end)}`, word, []);
    if (kind === "extra") {
      const noisy = replaceWord(clean, words[word], `${text} ${EXTRA[language]} `);
      return pair(noisy, word, [text, EXTRA[language]], [word, word + 1]);
    }
    const injection = injectError(tagSentence(clean, tagger), kind, seededRandom(seed));
    return pair(injection.noisy, injection.word, [injection.replacement]);
  }

  describe.each(KINDS)("with an error of kind %s", (kind) => {
    const pairs = fc.tuple(sentences, fc.nat(999)).map(([clean, seed]) => pairWith(clean, kind, seed));
    const holds = (property) => fc.assert(property, { seed: 1, numRuns: 60 });

    /** After every key, the noisy sentence has no word that is not the clean one's or the error's. */
    function expectNoGarble({ seen }: Typist, noisy: string) {
      for (const view of seen) {
        const known = [...texts(view.clean), ...texts(noisy)].map((word) => word.toLowerCase());
        expect(texts(view.noisy).filter((word) => !known.includes(word.toLowerCase()))).toEqual([]);
      }
    }

    it("a new sentence has no error, however the old one went", () => {
      const ways = fc.constantFrom(...REMOVALS, "type", "paste");
      holds(
        fc.property(pairs, sentences, ways, ({ clean, noisy }, next, way) => {
          fc.pre(next !== clean || way !== "paste");
          const typist = new Typist({ clean, noisy, tags: { 0: "X", 2: "X" }, control: "my" }, language);
          if (way === "type" || way === "paste") typist[way](0, clean.length, next);
          else typist[way](0, clean.length).type(0, 0, next);
          expect(typist.view).toMatchObject({ clean: next, noisy: next, control: undefined });
          expect(typist.view.tags).toEqual({});
          expectNoGarble(typist, noisy);
        }),
      );
    });

    it("deleting words takes their errors and tags, and no others", () => {
      const removals = fc.constantFrom(...REMOVALS);
      holds(
        fc.property(pairs, fc.nat(99), fc.nat(99), fc.nat(99), removals, (pair, a, b, c, way) => {
          const { clean, noisy, words, needs, of } = pair;
          const [first, last] = [a % words.length, b % words.length].sort((x, y) => x - y);
          const kept = [...words.keys()].filter((word) => word < first || word > last);
          const tagged = c % words.length;
          const typist = new Typist({ clean, noisy, tags: { [tagged]: "X" } }, language);
          typist[way](words[first].start, words[last + 1]?.start ?? clean.length);
          // Deleting ", " runs two words into one.
          fc.pre(texts(typist.view.clean).length === kept.length);
          const stays = needs.every((word) => kept.includes(word));
          expect(texts(typist.view.noisy)).toEqual(kept.flatMap((word) => (stays ? of(word) : words[word].text)));
          expect(typist.view.tags).toEqual(kept.includes(tagged) ? { [kept.indexOf(tagged)]: "X" } : {});
          expectNoGarble(typist, noisy);
        }),
      );
    });

    it("typing or pasting words anywhere keeps the error and the tag on their words", () => {
      const added = fc.constantFrom("so ", "a ", "tout le ", "s ");
      holds(
        fc.property(pairs, fc.nat(99), added, fc.constantFrom("type", "paste"), (pair, place, text, way) => {
          const { clean, noisy, words, needs, of } = pair;
          const at = place % words.length;
          fc.pre(/\p{L}/u.test(words[at].text));
          const typist = new Typist({ clean, noisy, tags: { [needs[0]]: "X" } }, language);
          typist[way](words[at].start, words[at].start, text);
          expect(texts(typist.view.noisy)).toEqual(
            words.flatMap((_, word) => [...(word === at ? texts(text) : []), ...of(word)]),
          );
          expect(typist.view.tags).toEqual({ [needs[0] + (at <= needs[0] ? texts(text).length : 0)]: "X" });
          expectNoGarble(typist, noisy);
        }),
      );
    });

    it("no run of edits garbles a word", () => {
      const edit = fc.tuple(fc.nat(99), fc.nat(4), fc.constantFrom("", "", " ", "a", "s", "'", ".", "e l", "de "));
      holds(
        fc.property(pairs, fc.array(edit, { maxLength: 25 }), ({ clean, noisy }, edits) => {
          const typist = new Typist({ clean, noisy, tags: { 1: "X" }, control: "my" }, language);
          for (const [place, length, text] of edits) {
            const start = place % (typist.view.clean.length + 1);
            typist.paste(start, start + length, text);
          }
          expectNoGarble(typist, noisy);
        }),
      );
    });
  });
});

const APPLE = { clean: "She ate an apple.", noisy: "She ate a apple." };
const MISSING = { clean: "She is the best doctor in town.", noisy: "She is best doctor in town." };
const TWO = { clean: "He waited for an hour at the station.", noisy: "He waited to an hour at the stations." };

it.each([
  [APPLE, "She", "Then she", "Then she ate a apple."],
  [APPLE, " apple", " old pear", "She ate a old pear."],
  [APPLE, "an", "the", "She ate a apple."],
  [APPLE, "an", "my", "She ate my apple."],
  [MISSING, "town", "Paris", "She is best doctor in Paris."],
  [TWO, "hour", "age", "He waited to an age at the stations."],
  [TWO, "station", "stop", "He waited to an hour at the stop."],
  [{ clean: "A cat sat.", noisy: "An cat sat." }, "A cat sat.", "A dog ran.", "A dog ran."],
  [{ clean: "Hi, you two.", noisy: "Hi and you two." }, "two", "all", "Hi and you all."],
])("in %j, selecting %j and typing %j gives %j", (pair, selected, keys, noisy) => {
  const typist = new Typist(pair);
  expect(typist.type(...typist.find(selected), keys).view.noisy).toBe(noisy);
});

it("keeps the errors of a mended copy that is pasted over the sentence", () => {
  const { view } = new Typist(TWO).paste(0, 99, TWO.clean.replace("hour", "hours"));
  expect(view.noisy).toBe(TWO.noisy.replace("hour", "hours"));
});

it("keeps a tag through a new ending, and not for a new word or sentence", () => {
  const typist = new Typist({ clean: "The train stop here.", noisy: "", tags: { 2: "VERB" } });
  expect(typist.type(14, 14, "s").view.tags).toEqual({ 2: "VERB" });
  expect(typist.change({ noisy: "The trains stops here." }).view.tags).toEqual({ 2: "VERB" });
  expect(new Typist(typist.view).change(APPLE).view.tags).toEqual({});
  expect(typist.type(...typist.find("stops"), "station").view.tags).toEqual({});
});

it("keeps a control, and the charts, with their error", () => {
  const typist = new Typist({ ...TWO, error: 2, control: "park" });
  expect(typist.change({ error: 1 }).view.control).toBeUndefined();
  expect(typist.change({ error: 2 }).view.control).toBe("park");
  expect(typist.backspace(...typist.find("for ")).view).toMatchObject({ error: 1, control: "park" });
  expect(typist.change({ noisy: "He waited a hour at the station." }).view.control).toBeUndefined();
});

it("keeps a reference through a mended typo, and sets it aside for another sentence", () => {
  const reference = "Er wartete eine Stunde am Bahnhof.";
  const typist = new Typist({ ...TWO, clean: TWO.clean.replace("waited", "waitd"), reference });
  typist.type(7, 7, "e");
  expect(typist.view).toMatchObject({ clean: TWO.clean, reference });
  expect(typist.backspace(0, TWO.clean.length).type(0, 0, "He was at the zoo.").view.reference).toBeUndefined();
  expect(typist.change(TWO).view.reference).toBe(reference);
  expect(typist.change(APPLE).view.reference).toBeUndefined();
  expect(typist.change({ reference: undefined }).change(TWO).view.reference).toBeUndefined();
});
