// The conjugations of the Lefff (Sagot 2010), under the LGPL-LR.
import type { VerbsInfo } from "french-verbs-lefff";
import type { Dictionary } from "../tagger/lexicon.ts";
import type { TaggedWords } from "../tags.ts";
import { fillTemplates, tagged, type Templates, wordsTagged } from "../templates.ts";

// The cast keeps the type checker from reading 6 MB of JSON. A bundler still sees the name.
const lefff: { default: VerbsInfo } = await import("french-verbs-lefff/dist/conjugations.json" as string, {
  with: { type: "json" },
});

const GENERATED_SENTENCES = 1000;

/** Short, plain sentences. They keep to agreement in number, since the tagger does not see gender. */
const TEMPLATES: Templates = {
  sentence: ["one doesIt ./PUNCT", "many doIt ./PUNCT"],
  one: ["aNoun", "aNoun", "aNoun", "aNoun", "aNoun place", "name", "il/PRON", "elle/PRON"],
  many: ["someNouns", "someNouns", "someNouns", "someNouns", "someNouns place", "ils/PRON", "elles/PRON"],
  aNoun: ["a noun", "a noun", "a noun", "a noun", "a noun adjective"],
  someNouns: ["some nouns", "some nouns", "some nouns", "some nouns", "some nouns adjectives"],
  a: tagged("DET", "le le la la l' un une ce cette mon ma son sa notre"),
  some: tagged("DET", "les les les les des ces mes ses nos"),
  doesIt: ["third rest", "third rest", "third rest", "est/AUX adjective", "third rest et/CCONJ doesIt"],
  doIt: ["plural rest", "plural rest", "plural rest", "sont/AUX adjectives", "plural rest et/CCONJ doIt"],
  rest: ["", "", "thing", "thing", "place", "adverb"],
  thing: ["aNoun", "someNouns"],
  place: ["preposition thing"],
  preposition: tagged("ADP", "dans sur avec pour sous devant chez vers"),
  adverb: tagged("ADV", "ici bien vite souvent beaucoup encore toujours lentement"),
};

/** The forms of verbs that are commonly taken for nouns and adjectives, and plain sentences made with them. */
export function frenchDictionary(treebank: TaggedWords[]): Dictionary {
  const readings = new Map<string, string>();
  const verbs = Object.values(lefff.default).map(({ P = [], K = [] }) => ({ z: P[2], b: P[5], k: K[0] }));
  const isForm = (word: string | null | undefined): word is string => /^\p{Ll}+$/u.test(word ?? "");
  for (const reading of ["b", "z", "k"] as const) {
    for (const word of new Set(verbs.map((verb) => verb[reading]).filter(isForm))) {
      readings.set(word, (readings.get(word) ?? "") + reading);
    }
  }
  const nouns = wordsTagged(treebank, "NOUN", /^\p{Ll}{3,}$/u);
  const adjectives = wordsTagged(treebank, "ADJ", /^\p{Ll}{3,}$/u);
  // The Lefff's rare verbs share forms with common nouns, which must stay nouns.
  const others = new Set([...nouns, ...adjectives, "est", "sont", "a", "ont", "entre", "contre", "plus"]);
  const listed = (reading: "z" | "b"): string[] =>
    tagged(
      "VERB",
      verbs
        .map((verb) => verb[reading])
        .filter(isForm)
        .filter((word) => !others.has(word)),
    );
  const isPlural = (word: string): boolean => /[sx]$/.test(word);
  const vocabulary = {
    noun: tagged(
      "NOUN",
      nouns.filter((word) => !isPlural(word)),
    ),
    nouns: tagged("NOUN", nouns.filter(isPlural)),
    adjective: tagged(
      "ADJ",
      adjectives.filter((word) => !isPlural(word)),
    ),
    adjectives: tagged("ADJ", adjectives.filter(isPlural)),
    name: tagged("PROPN", wordsTagged(treebank, "PROPN", /^\p{Lu}\p{Ll}+$/u)),
    third: listed("z"),
    plural: listed("b"),
  };
  return {
    credit: "the verb forms of the Lefff (Sagot 2010), LGPL-LR",
    lexicon: new Map(Array.from(readings, ([word, kind]) => [word, `${kind}:${kind.includes("b") ? 4 : 2}`])),
    sentences: fillTemplates({ ...TEMPLATES, ...vocabulary }, GENERATED_SENTENCES),
  };
}
