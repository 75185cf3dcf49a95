import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { alignWords } from "../text/align.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import { parseTagger } from "../text/tagger/tagger.ts";
import { splitWords, textsOf } from "../text/words.ts";
import { replacementsOf } from "../sentence/offers.ts";
import { PAPER_TYPES, type ErrorType } from "./error-types.ts";
import { injectError, whyIneligible } from "./inject.ts";
import { classifyError, controlsOf, isSureError } from "./judge.ts";

const tagger = parseTagger(JSON.parse(readFileSync("public/taggers/fr.json", "utf8")));
const tagged = (text: string) => tagSentence(text, tagger);
const outcomes = <T>(draw: (seed: number) => T) => [...new Set(tabulate(100, draw))].sort();
const noisyOf = (text: string, type: ErrorType) =>
  outcomes((seed) => injectError(tagged(text), type, seededRandom(seed))?.noisy);
const controls = (text: string, word: number, type: ErrorType) =>
  controlsOf(tagged(text), { kind: "replaced", word, text: "x" }, type)
    .map((control) => control.text)
    .sort();

/** Injects an error, and checks that it is one word of that type. False if no word is eligible. */
function injectsOneWord(sentence: Sentence, type: ErrorType, seed: number) {
  const injection = injectError(sentence, type, seededRandom(seed));
  if (!injection) return false;
  const { noisy, word, replacement, edit } = injection;
  expect(textsOf(splitWords(noisy, "fr"))).toEqual(textsOf(sentence.words).with(word, replacement));
  expect(classifyError(sentence, edit)).toBe(type);
  return true;
}

it("puts a space after what replaces an elided word", () => {
  const expected = ["Des", "La", "Le", "Les", "Un", "Une"].map((article) => `${article} homme dort.`);
  expect(noisyOf("L’homme dort.", "article")).toEqual(expected);
  expect(noisyOf("L' homme dort.", "article")).toEqual(expected);
});

it("offers every other member in full, but not de for d'", () => {
  const offered = (text: string) => replacementsOf(tagged(text), 0).map((replacement) => replacement.text);
  expect(offered("le chat")).toEqual(["la", "un", "une", "les", "des"]);
  expect(offered("À Paris")).toHaveLength(28);
  expect(offered("d'ici")).toEqual(offered("de là"));
});

it("changes a noun's number and nothing else", () => {
  const inject = (text: string) => injectError(tagged(text), "nounnum", seededRandom(1));
  expect(inject("Elle voit l'animal.")).toMatchObject({ noisy: "Elle voit l'animaux.", word: 3, label: 2 });
  expect(inject("Elle lit les journaux.")).toMatchObject({ noisy: "Elle lit les journal.", label: 1 });
});

it("says why no error fits", () => {
  expect(whyIneligible(tagged("Il dort."), "article")).toContain("le, la");
  expect(whyIneligible(tagged("Il a dormi."), "prep")).toContain("à, de");
});

it.each([
  ["L’homme dort.", "Le", "article", true],
  ["la ministre parle", "le", "article", false],
  ["d'ici", "de", "prep", true],
  ["a\u0300 Paris", "chez", "prep", false],
  ["l'eau", "l’", "other", false],
  ["ils dorment", "il", "other", false],
  ["the cat", "a", "other", false],
])("sorts the first word of %s, written as %s, under %s", (clean, text, type, isSure) => {
  const edit = { kind: "replaced", word: 0, text } as const;
  expect([classifyError(tagged(clean), edit), isSureError(tagged(clean), edit)]).toEqual([type, isSure]);
});

it("pairs an article with an article", () => {
  const { differences } = alignWords(["voit", "un", "chat"], ["voit", "bien", "les", "chat"], { language: "fr" });
  expect(differences).toContainEqual(expect.objectContaining({ cleanText: "un", noisyText: "les" }));
});

it("finds controls that keep agreement and elision right", () => {
  expect(controls("L'école ferme.", 0, "article")).toEqual(["Leur", "Notre", "Votre"]);
  expect(controls("Les écoles ferment.", 0, "article")).toContain("Nos");
  for (const noun of controls("Elle voit l'hôtel.", 3, "nounnum")) expect(noun).toMatch(/^[aéi].*e$/);
  for (const noun of controls("Elle voit le hangar.", 3, "nounnum")) expect(noun).toMatch(/^[^aéi].*e$/);
  for (const noun of controls("Elle voit les maisons.", 3, "nounnum")) expect(noun).toMatch(/es$/);
  expect(controls("Elle passe par la ville.", 2, "prep")).toContain("via");
});

it("has no control after an elision, in a set phrase or before an infinitive", () => {
  expect(controls("Il parle d'un livre.", 3, "article")).toEqual([]);
  expect(controls("Il dort un peu.", 2, "article")).toEqual([]);
  expect(controls("Il vient pour manger.", 2, "prep")).toEqual([]);
});

it("never changes the number of words, however they are spaced", () => {
  const piece = fc.constantFrom(..."l'|L’|d'|jusqu'|qu'|un|les|à|de|eau|chats| | |-|'|«|.".split("|"));
  const property = fc.property(fc.array(piece), fc.constantFrom(...PAPER_TYPES), fc.nat(), (pieces, type, seed) => {
    injectsOneWord(tagged(pieces.join("")), type, seed);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it.skipIf(!process.env.ERRATA_DATA)("injects one replaced word into most of the French NTREX", async () => {
  const counts = { article: 0, nounnum: 0, prep: 0 };
  for await (const entry of (await openCorpus("ntrex-fr")).entries()) {
    if (entry.kind !== "sentence") continue;
    const sentence = tagged(entry.text);
    for (const type of PAPER_TYPES) if (injectsOneWord(sentence, type, entry.line)) counts[type]++;
  }
  expect(counts).toEqual({ article: 1838, nounnum: 1925, prep: 1798 });
});
