import { expect, it } from "vitest";
import { firstOf } from "../base/windows.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { splitWords } from "../text/words.ts";
import { errorsOfPair, labelOf } from "./pair-errors.ts";

/** Every word is tagged as a noun, as a tagger that mistakes a verb would have it. */
function sentenceOf(text) {
  const words = splitWords(text);
  return { words, text, language: "en", lexicon: new Map([["her", ""]]), tags: words.map(() => "NOUN") };
}

function errorsOf(pair) {
  const [clean, noisy] = [sentenceOf(pair.clean), sentenceOf(pair.noisy)];
  return errorsOfPair(pair, clean, noisy).errors.map((difference) => {
    const { kind, type, cleanText, noisyText } = difference;
    const what = kind === "replaced" ? type : kind;
    return `${what} ${cleanText}/${noisyText} at ${noisy.words[difference.noisy].text}`;
  });
}

it.each([
  ["curly.csv", []],
  ["initial-article.m2", ["missing The/ at Train", "extra /The at patience"]],
  ["adjacent-edits.m2", ["missing ,/ at house", "other whose/her at her"]],
  [
    "verb-agreement.m2",
    ["agreement sleeps/sleep at sleep", "agreement shakes/shake at shake", "agreement swims/swim at swim"],
  ],
  ["minimal-pairs.jsonl", ["nounnum loaf/loaves at loaves", "nounnum song/songs at songs", "nounnum keys/key at key"]],
])("finds the errors of %s", async (name, errors) => {
  const pairs = await firstOf((await openCorpus(`fixtures/faults/${name}`)).entries(), Infinity);
  expect(pairs.flatMap(errorsOf)).toEqual(errors);
});

it.each([
  [{ clean: "He said `` yes '' to Ann .", noisy: 'he said " yes " to ann .' }, []],
  [{ clean: 'He said "yes".', noisy: 'He said yes".' }, ['missing "/ at yes']],
  [
    { clean: "Some information", noisy: "Some informations", type: "R:NOUN:NUM" },
    ["nounnum information/informations at informations"],
  ],
  [{ clean: "An owl", noisy: "a owl", type: "R:DET" }, ["article An/a at a"]],
  [{ clean: "An owl", noisy: "A owl", type: "#Rp#" }, ["article An/A at A"]],
  [{ clean: "It sleeps", noisy: "It sleep", type: "subject_verb_agreement" }, ["other sleeps/sleep at sleep"]],
  [{ clean: "It sleeps", noisy: "It sleep", type: "SVA" }, ["agreement sleeps/sleep at sleep"]],
  [{ clean: "Two dogs", noisy: "Two dog", type: "Agreement" }, ["nounnum dogs/dog at dog"]],
  [{ clean: "Two dogs", noisy: "Two dgos", type: "Missing word" }, ["typo dogs/dgos at dgos"]],
])("finds the errors of %j", (pair, errors) => {
  expect(errorsOf(pair)).toEqual(errors);
});

it("knows our error types by their names, and keeps others", () => {
  expect(["Noun number", "PREPOSITION", "SVA"].map((type) => labelOf({ type }))).toEqual(["nounnum", "prep", "SVA"]);
});
