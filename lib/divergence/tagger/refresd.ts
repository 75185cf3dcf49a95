import type { Bytes } from "../../corpus/lines/bytes.ts";
import { readLines } from "../../corpus/lines/lines.ts";
import type { Side, Sides } from "../judge.ts";

/** Of a word's three annotators. */
const MAJORITY = 2;

export interface LabelledPair {
  sides: Sides;
  divergent: boolean;
  /** By side, then word: whether it is DIV. */
  words: boolean[][];
}

/** The labels are of words as the file spaces them. */
function spacedSide(text: string): Side {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
  return { text, words };
}

/** Reads REFreSD (Briakou and Carpuat 2020). */
export async function readRefresd(bytes: Bytes, name: string): Promise<LabelledPair[]> {
  const pairs: LabelledPair[] = [];
  for await (const { text } of readLines(bytes, name)) {
    if (text.startsWith("#")) continue;
    const [label, , source, target, ...marks] = text.split("\t");
    const sides = [source, target].map(spacedSide);
    const words = marks.map((counts) =>
      counts
        .trim()
        .split(" ")
        .map((count) => Number(count) >= MAJORITY),
    );
    pairs.push({ sides, divergent: label === "divergent", words });
  }
  return pairs;
}
