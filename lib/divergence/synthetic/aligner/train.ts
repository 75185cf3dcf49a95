import { sum } from "../../../base/arrays.ts";
import type { OnProgress } from "../../../base/progress.ts";
import type { WordAligner } from "./aligner.ts";
import { orderedChances, unorderedChances } from "./link-chances.ts";
import { type LinkCounts, NOTHING, stemOf, TranslationCounts } from "./translation-counts.ts";

export type WordPair = [source: string[], target: string[]];

/** Links as "source-target", counted from 0. Every sure link is also a possible one. */
export interface GoldLinks {
  pair: WordPair;
  sure: Set<string>;
  possible: Set<string>;
}

const UNORDERED_ROUNDS = 3;
const ROUNDS = 6;
const FEWEST_LINKS = 0.4;
const NEGLIGIBLE = 1e-5;

/** EM, in which a link counts as far as both directions agree on it (Liang et al. 2006). */
export function trainAligner(pairs: WordPair[], onProgress?: OnProgress): LinkCounts {
  const stems = pairs.map((pair) => pair.map((words) => words.map(stemOf)));
  let counts = new TranslationCounts();
  for (let round = 0; round < ROUNDS; round++) {
    const chancesOf = round < UNORDERED_ROUNDS ? unorderedChances : orderedChances;
    const next = new TranslationCounts();
    for (const [sources, targets] of stems) {
      const [byTarget, bySource] = counts.emissions(sources, targets).map(chancesOf);
      const agreed = bySource.map((row, source) => row.map((chance, target) => chance * byTarget[target][source]));
      // At first no link is likely, and their products would be lost beside the prior.
      const links = round < UNORDERED_ROUNDS ? agreed.map((row) => row.map(Math.sqrt)) : agreed;
      links.forEach((row, source) => {
        row.forEach((count, target) => count > NEGLIGIBLE && next.add(sources[source], targets[target], count));
        next.add(sources[source], NOTHING, Math.max(0, 1 - sum(row)));
      });
      targets.forEach((stem, target) => next.add(NOTHING, stem, Math.max(0, 1 - sum(links.map((row) => row[target])))));
    }
    counts = next;
    onProgress?.({ stage: "Training the aligner", done: round + 1, total: ROUNDS, unit: "items" });
  }
  return counts.counts(FEWEST_LINKS);
}

/** As Och and Ney (2003) define them. */
export function alignmentScores(
  align: WordAligner,
  gold: GoldLinks[],
): Record<"precision" | "recall" | "errorRate", number> {
  let [found, wanted, sureHits, possibleHits] = [0, 0, 0, 0];
  for (const { pair, sure, possible } of gold) {
    const links = align(...pair).flatMap((source, target) => (source === null ? [] : `${source}-${target}`));
    found += links.length;
    wanted += sure.size;
    sureHits += links.filter((link) => sure.has(link)).length;
    possibleHits += links.filter((link) => possible.has(link)).length;
  }
  const errorRate = 1 - (sureHits + possibleHits) / (found + wanted);
  return { precision: possibleHits / found, recall: sureHits / wanted, errorRate };
}
