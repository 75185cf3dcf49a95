import { expect, it } from "vitest";
import { taggerOf } from "../../testing/sentences.ts";
import { firstOf } from "../base/windows.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { tagSentence } from "../text/sentence.ts";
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

it.each([
  ["She ate an apple.", "She ate a pear.", []],
  ["She ate an apple.", "She ate a red apple.", []],
  ["The child plays outside.", "The children play outside.", []],
  [
    "The child from the house next to ours plays outside.",
    "The children from the house next to ours play outside.",
    [],
  ],
  ["This book is good.", "These books are good.", []],
  ["He likes tea.", "They like tea.", []],
  ["I have a cat.", "I have cats.", []],
  ["I like to swim.", "I like swimming.", []],
  ["He will eat lunch.", "He has eaten lunch.", []],
  ["She likes tea.", "She does not like tea.", []],
  ["We discussed the plan.", "We talked about the plan.", []],
  ["We arrived at the station.", "We reached the station.", []],
  ["He waited for an hour.", "He waited to a hour.", ["a"]],
  ["She likes tea because it is warm.", "She like tea becuase it is warm.", ["like", "becuase"]],
  ["She likes the people who live near an airport.", "She like the people who live near a airport.", ["like", "a"]],
])("is sure of no change that another makes up for: %s, %s", (clean, noisy, sure) => {
  const { errors } = errorsOfPair({}, ...[clean, noisy].map((text) => tagSentence(text, taggerOf("en"))));
  expect(errors.filter(({ isSure }) => isSure).map(({ noisyText }) => noisyText)).toEqual(sure);
});
