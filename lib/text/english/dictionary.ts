import { UserError } from "../../base/errors.ts";
import type { Dictionary, Lexicon, PartlyTagged } from "../tagger/lexicon.ts";
import type { Tag, TaggedWords } from "../tags.ts";
import { fillTemplates, tagged, type Templates, wordsTagged } from "../templates.ts";
import { splitWords, textsOf } from "../words.ts";
import { spellingsOf } from "./conjugation.ts";
import { FUNCTION_WORDS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { TEMPLATES } from "./templates.ts";

export const DICTIONARY_FILES = ["index.sense", "data.noun", "data.verb", "data.adj"];

type WordClass = "n" | "v" | "a" | "r";

interface Lemma {
  wordClass: WordClass;
  /** Its sightings in WordNet's sense-tagged texts, and a little for each sense. */
  weight: number;
  /** Each with its reading in the lexicon. */
  forms: [reading: string, word: string][];
}

/** By the digit in a sense key (senseidx(5)). */
const CLASSES: Record<string, WordClass> = { 1: "n", 2: "v", 3: "a", 4: "r", 5: "a" };
const WEIGHT_OF_SENSE = 0.3;
const READINGS = "npbzdkgar";
const VERB_SHARES = [0.05, 0.3, 0.7, 0.95];
const GENERATED_SENTENCES = 20_000;

/** From WordNet's database: what each word can be, its example sentences, and plain sentences made of its words. */
export function englishDictionary([senseIndex, ...data]: string[], treebank: TaggedWords[]): Dictionary {
  const lemmas = lemmasOf(senseIndex);
  if (lemmas.size === 0) throw new UserError("The files given as WordNet are not its database.");
  const licence = (data[0].match(/(?<=^ {2}\d+ ).*/gm) ?? []).map((line) => line.trim()).join(" ");
  const names = wordsTagged(treebank, "PROPN", /^[A-Z][a-z]+[^s\W]$/);
  const lexicon = lexiconOf([...lemmas.values()]);
  const vocabulary = vocabularyOf(
    [...lemmas.values()],
    names.filter((name) => !lexicon.has(name.toLowerCase())),
  );
  return {
    credit: `WordNet: ${licence}`,
    lexicon,
    sentences: [
      ...fillTemplates({ ...TEMPLATES, ...vocabulary }, GENERATED_SENTENCES),
      ...data.flatMap((text) => examplesOf(text, lemmas)),
    ],
  };
}

/** By class and lemma, as in "v stop". */
function lemmasOf(senseIndex: string): Map<string, Lemma> {
  const lemmas = new Map<string, Lemma>();
  for (const [, word, digit, sightings] of senseIndex.matchAll(/^([a-z]{2,})%(\d)\S+ \d+ \d+ (\d+)/gm)) {
    if (FUNCTION_WORDS.has(word)) continue;
    const wordClass = CLASSES[digit];
    const lemma = lemmas.get(`${wordClass} ${word}`) ?? { wordClass, weight: 0, forms: [] };
    lemma.weight += Number(sightings) + WEIGHT_OF_SENSE;
    lemmas.set(`${wordClass} ${word}`, lemma);
  }
  for (const [key, lemma] of lemmas) {
    const word = key.slice(2);
    // Words of one unseen sense are most of WordNet, and would double the file.
    const isRare = lemma.weight < (lemma.wordClass === "v" ? 0.5 : 0.7);
    if (isRare && !isVerbToo(word, lemmas)) lemmas.delete(key);
    else lemma.forms = formsOf(word, lemma.wordClass);
  }
  return lemmas;
}

function isVerbToo(word: string, lemmas: Map<string, Lemma>): boolean {
  return (lemmas.get(`v ${word}`)?.weight ?? 0) >= 0.5;
}

function formsOf(word: string, wordClass: WordClass): Lemma["forms"] {
  if (wordClass === "v") return verbFormsOf(word);
  if (wordClass !== "n") return [[wordClass, word]];
  const other = otherNumber(word);
  if (other?.number === "singular" || word === "people" || word === "police") return [["p", word]];
  return other
    ? [
        ["n", word],
        ["p", other.text],
      ]
    : [["n", word]];
}

function verbFormsOf(verb: string): Lemma["forms"] {
  const { third, pasts, gerunds } = spellingsOf(verb);
  return [
    ["b", verb],
    ["z", third],
    ...pasts.flatMap(([past, participle]): Lemma["forms"] => [
      ["d", past],
      ["k", participle],
    ]),
    ...gerunds.map((gerund): [string, string] => ["g", gerund]),
  ];
}

function lexiconOf(lemmas: Lemma[]): Lexicon {
  const words = new Map<string, { readings: Set<string>; weights: Record<WordClass, number> }>();
  for (const { wordClass, weight, forms } of lemmas) {
    for (const [reading, word] of forms) {
      const entry = words.get(word) ?? { readings: new Set(), weights: { n: 0, v: 0, a: 0, r: 0 } };
      entry.readings.add(reading);
      // A lemma's sightings are shared among its forms.
      entry.weights[wordClass] +=
        weight * ({ n: 0.7, p: 0.3, b: 0.35, z: 0.12, d: 0.2, k: 0.2, g: 0.13 }[reading] ?? 1);
      if (/^[a-z]+$/.test(word)) words.set(word, entry);
    }
  }
  return new Map(
    Array.from(words, ([word, { readings, weights }]) => {
      const [[commonest]] = Object.entries(weights).sort((a, b) => b[1] - a[1]);
      const verbShare = weights.v / (weights.n + weights.v + weights.a + weights.r);
      const lean = VERB_SHARES.filter((share) => verbShare > share).length;
      return [word, `${[...READINGS].filter((reading) => readings.has(reading)).join("")}:${lean}${commonest}`];
    }),
  );
}

/** The open classes of the templates. A commoner word is listed more often. */
function vocabularyOf(lemmas: Lemma[], names: string[]): Templates {
  const listed = (reading: string, tag: Tag): string[] =>
    lemmas.flatMap(({ weight, forms }) => {
      const word = forms.find(([own]) => own === reading)?.[1];
      return word && word.length > 2 && weight >= 2 && !CLOSED.test(word)
        ? Array<string>(Math.round(Math.min(weight, 200) ** 0.7)).fill(`${word}/${tag}`)
        : [];
    });
  return {
    noun: listed("n", "NOUN"),
    nouns: listed("p", "NOUN"),
    base: listed("b", "VERB"),
    third: listed("z", "VERB"),
    past: listed("d", "VERB"),
    participle: listed("k", "VERB"),
    gerund: listed("g", "VERB"),
    adjective: listed("a", "ADJ"),
    manner: listed("r", "ADV").filter((symbol) => symbol.endsWith("ly/ADV")),
    name: tagged("PROPN", names),
    owner: tagged(
      "PROPN",
      names.map((name) => `${name}'s`),
    ),
  };
}

/** WordNet calls these nouns, verbs or adjectives, and a treebank seldom does. */
const CLOSED =
  /^(all|any|some|each|every|another|both|one|two|three|four|five|six|seven|eight|nine|ten|twenty|hundred|thousand|million|can|will|may|might|must|there|here|out|off|over|down|above|about|then|now|while|why|who|someone|somebody|nothing|very|just|well)$/;

/** The examples of each synset, in which we know the tag of only the word that they illustrate. */
function examplesOf(data: string, lemmas: Map<string, Lemma>): PartlyTagged[] {
  return [...data.matchAll(/^\d{8} \d\d ([nvas]) (\w\w) (.*?) \| (.*)/gm)].flatMap(([, type, count, body, gloss]) => {
    const wordClass = type === "s" ? "a" : type;
    const tag: Tag = type === "n" ? "NOUN" : type === "v" ? "VERB" : "ADJ";
    const forms = body
      .split(" ", 2 * parseInt(count, 16))
      .flatMap((word) => lemmas.get(`${wordClass} ${word}`)?.forms ?? [])
      // WordNet calls many participles adjectives.
      .flatMap(([, word]) => (CLOSED.test(word) || (tag === "ADJ" && /(ed|ing|en)$/.test(word)) ? [] : word));
    return Array.from(gloss.matchAll(/"([^"]+)"/g), ([, text]) => textsOf(splitWords(text))).flatMap((words, index) => {
      const tags = words.map((word) => (forms.includes(word.toLowerCase()) ? tag : null));
      const isUseful =
        tags.filter(Boolean).length === 1 && words.length >= (tag === "VERB" ? 2 : 5) && words.length <= 12;
      if (!isUseful) return [];
      // Examples have no full stop, which must not become a cue.
      const hasStop = (index + words.length) % 2 === 0 && /\w$/.test(words.at(-1)!);
      return hasStop ? { words: [...words, "."], tags: [...tags, "PUNCT" as const] } : { words, tags };
    });
  });
}
