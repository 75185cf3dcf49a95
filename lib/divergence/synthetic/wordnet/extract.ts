import { seededRandom, shuffled } from "../../../base/random.ts";
import { otherNumber } from "../../../text/english/number.ts";
import { verbForms } from "../../../text/english/verbs.ts";
import { WORDNET_VERSION, type WordNetFile } from "./wordnet.ts";

export const WORDNET_FILES = ["data.noun", "data.verb", "index.sense"] as const;

interface Synset {
  lemmas: string[];
  pointers: { symbol: string; offset: string }[];
  gloss: string;
}

interface Sense {
  lemma: string;
  offset: string;
  rank: number;
  /** In WordNet's sense-tagged texts. */
  sightings: number;
}

const [HYPERNYM, HYPONYM, USAGE] = ["@", "~", ";u"];
const MOST_RELATIVES = 6;
const EXAMPLES = 2000;
const EXAMPLE = /(?<=")[A-Za-z][a-z]*(?: [a-z]+,?){8,}(?=")/g;
// A reader who types a harmless sentence should not get these back.
const UNWELCOME = /sex|\brap(e|ist|ing)|prostitut|whore|harlot|slut|bastard|negro|gook|cripple/i;
const AUXILIARIES = ["be", "have", "do"];

/** What the corruptions need of WordNet's database (wndb(5) and senseidx(5)). */
export function extractWordNet([nounData, verbData, senseIndex]: string[]): WordNetFile {
  const [nounSynsets, verbSynsets] = [nounData, verbData].map(synsetsOf);
  const nounSenses = sensesOf(senseIndex, 1).filter(({ lemma }) => otherNumber(lemma)?.number !== "singular");
  const verbSenses = sensesOf(senseIndex, 2).filter(({ lemma }) => !AUXILIARIES.includes(lemma));
  const infinitives = new Set(verbSenses.filter(({ sightings }) => sightings > 0).map(({ lemma }) => lemma));
  const conjugations = new Map([...infinitives].flatMap(conjugationOf).map((forms) => [forms[0], forms.join(" ")]));
  const conjugable = verbSenses.filter(({ lemma }) => conjugations.has(lemma));
  const examples = [...nounSynsets.values(), ...verbSynsets.values()].flatMap(
    ({ gloss }) => gloss.match(EXAMPLE) ?? [],
  );
  return {
    version: WORDNET_VERSION,
    licence: (nounData.match(/(?<=^ {2}\d+ ).*/gm) ?? []).map((line) => line.trim()).join("\n"),
    nouns: relativesOf(nounSenses, nounSynsets),
    verbs: relativesOf(conjugable, verbSynsets),
    conjugations: [...conjugations.values()],
    examples: shuffled(
      examples.filter((text) => !UNWELCOME.test(text)),
      seededRandom("examples"),
    ).slice(0, EXAMPLES),
  };
}

/** By offset. Those with a usage note, such as slang and slurs, are left out. */
function synsetsOf(data: string): Map<string, Synset> {
  const synsets = new Map<string, Synset>();
  for (const [, offset, count, body, gloss] of data.matchAll(/^(\d{8}) \d\d [nv] (\w\w) (.*?) \| (.*)/gm)) {
    const lemmas = body.split(" ", 2 * parseInt(count, 16)).filter((_, index) => index % 2 === 0);
    const pointers = Array.from(body.matchAll(/(\S+) (\d{8}) /g), ([, symbol, offset]) => ({ symbol, offset }));
    if (!pointers.some(({ symbol }) => symbol === USAGE)) synsets.set(offset, { lemmas, pointers, gloss });
  }
  return synsets;
}

function sensesOf(index: string, partOfSpeech: number): Sense[] {
  const line = new RegExp(String.raw`^([a-z]{3,})%${partOfSpeech}\S+ (\d{8}) (\d+) (\d+)`, "gm");
  return Array.from(index.matchAll(line), ([, lemma, offset, rank, sightings]) => ({
    lemma,
    offset,
    rank: Number(rank),
    sightings: Number(sightings),
  }));
}

/** Of each lemma's commonest sense. A relative must have been seen in the related sense, so it is no rare word. */
function relativesOf(senses: Sense[], synsets: Map<string, Synset>): WordNetFile["nouns"] {
  const sightingsOf = new Map(senses.map(({ lemma, offset, sightings }) => [`${lemma} ${offset}`, sightings]));
  const table: WordNetFile["nouns"] = {};
  for (const { lemma, offset, rank, sightings } of senses) {
    const own = synsets.get(offset);
    if (rank > 1 || sightings === 0 || !own?.lemmas.includes(lemma)) continue;
    const [hypernyms, hyponyms] = [HYPERNYM, HYPONYM].map((relation) => {
      const related = own.pointers
        .filter(({ symbol }) => symbol === relation)
        .flatMap(({ offset }) =>
          (synsets.get(offset)?.lemmas ?? []).map((word) => ({
            word,
            seen: sightingsOf.get(`${word} ${offset}`) ?? 0,
          })),
        )
        .filter(({ word, seen }) => seen > 0 && !UNWELCOME.test(word) && !own.lemmas.includes(word))
        .sort((a, b) => b.seen - a.seen);
      return [...new Set(related.map(({ word }) => word))].slice(0, MOST_RELATIVES).join(" ");
    });
    if (hypernyms || hyponyms) table[lemma] = [hypernyms, hyponyms];
  }
  return table;
}

function conjugationOf(lemma: string): string[][] {
  const [infinitive, third, gerund, past, participle = past] = verbForms(lemma);
  return infinitive === lemma && past && third !== lemma ? [[lemma, third, gerund, past, participle]] : [];
}
