import { stemmer as nl } from "@orama/stemmers/dutch";
import { stemmer as en } from "@orama/stemmers/english";
import { stemmer as fr } from "@orama/stemmers/french";
import { stemmer as de } from "@orama/stemmers/german";
import { stemmer as it } from "@orama/stemmers/italian";
import { stemmer as ro } from "@orama/stemmers/romanian";
import { stemmer as es } from "@orama/stemmers/spanish";
import { metricWords } from "./words.ts";

type Form = (word: string) => string;

const STEMMERS = new Map<string, Form>(Object.entries({ de, en, es, fr, it, nl, ro }));

const RECALL_WEIGHT = 0.9;
const PENALTY = { most: 0.5, power: 3 };

/** For each word of the hypothesis, its place in the reference. From the end, each takes the last one that is free. */
function align(offered: readonly string[], wanted: readonly string[], stages: readonly Form[]): (number | undefined)[] {
  const places = new Array<number | undefined>(offered.length).fill(undefined);
  for (const form of stages) {
    const taken = new Set(places);
    const free = new Map<string, number[]>();
    wanted.forEach((word, place) => {
      const key = form(word);
      if (!taken.has(place)) (free.get(key) ?? free.set(key, []).get(key)!).push(place);
    });
    for (let word = offered.length - 1; word >= 0; word--) places[word] ??= free.get(form(offered[word]))?.pop();
  }
  return places;
}

/**
 * METEOR (Banerjee and Lavie 2005) from 0 to 100, as NLTK computes it, over equal words and then equal stems. There is
 * no stage for synonyms, and none for stems in a language that has no stemmer here.
 */
export function sentenceMeteor(hypothesis: string, reference: string, language: string): number {
  const [offered, wanted] = [hypothesis, reference].map(metricWords);
  const stem = STEMMERS.get(language);
  const places = align(offered, wanted, stem ? [String, stem] : [String]);
  const matches = places.filter((place) => place !== undefined).length;
  if (matches === 0) return 0;
  const chunks = places.filter((place, word) => place !== undefined && places[word - 1] !== place - 1).length;
  const fMean = matches / (RECALL_WEIGHT * wanted.length + (1 - RECALL_WEIGHT) * offered.length);
  return 100 * fMean * (1 - PENALTY.most * (chunks / matches) ** PENALTY.power);
}
