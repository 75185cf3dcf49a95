import { z } from "zod";
import { plain } from "../../../text/spelling.ts";
import type { Emissions } from "./link-chances.ts";

/** A source stem, a target stem, and how often they were linked. */
export const linkCounts = z.array(z.tuple([z.string(), z.string(), z.number().positive()]));

export type LinkCounts = z.infer<typeof linkCounts>;

/** Stands for the other side of an unlinked word. */
export const NOTHING = "";

// A small corpus has seen few of a word's forms, and cognates share their start.
const STEM_LETTERS = 5;
// A stem's counts start from one sighting's worth of these chances.
const SAME_STEM = 0.5;
const SAME_START = 0.01;
const ANY_STEM = 0.0001;

export function stemOf(word: string): string {
  const bare = plain(word)
    .normalize("NFD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "");
  return [...bare.replace(/[“”„«»]/g, '"')].slice(0, STEM_LETTERS).join("");
}

function priorChance(a: string, b: string): number {
  if (a === b) return SAME_STEM;
  return a.length > 3 && b.startsWith(a.slice(0, 3)) ? SAME_START : ANY_STEM;
}

/** One table of links gives the translation chances in both directions. */
export class TranslationCounts {
  private readonly links = new Map<string, Map<string, number>>();
  private readonly sourceTotals = new Map<string, number>();
  private readonly targetTotals = new Map<string, number>();

  constructor(counts: LinkCounts = []) {
    for (const link of counts) this.add(...link);
  }

  add(source: string, target: string, count: number): void {
    let row = this.links.get(source);
    if (!row) this.links.set(source, (row = new Map()));
    row.set(target, (row.get(target) ?? 0) + count);
    this.sourceTotals.set(source, (this.sourceTotals.get(source) ?? 0) + count);
    this.targetTotals.set(target, (this.targetTotals.get(target) ?? 0) + count);
  }

  /** Those of at least `fewest`, rounded to tenths. */
  counts(fewest: number): LinkCounts {
    return [...this.links].flatMap(([source, row]) =>
      [...row]
        .filter(([, count]) => count >= fewest)
        .map(([target, count]): LinkCounts[number] => [source, target, Math.round(10 * count) / 10]),
    );
  }

  /** Of the target's stems given the source's, and of the source's given the target's. */
  emissions(sources: string[], targets: string[]): [Emissions, Emissions] {
    const [ofSources, ofTargets] = [sources, targets].map((stems) => [NOTHING, ...stems]);
    const counts = ofSources.map((source) => {
      const row = this.links.get(source);
      return ofTargets.map((target) => (row?.get(target) ?? 0) + priorChance(source, target));
    });
    function direction(words: string[], totals: number[], countOf: (word: number, given: number) => number): Emissions {
      const rows = words.map((_, word) => totals.map((total, given) => countOf(word + 1, given) / total));
      return { linked: rows.map((row) => row.slice(1)), unlinked: rows.map((row) => row[0]) };
    }
    const totalsOf = (stems: string[], totals: Map<string, number>): number[] =>
      stems.map((stem) => (totals.get(stem) ?? 0) + 1);
    return [
      direction(targets, totalsOf(ofSources, this.sourceTotals), (target, source) => counts[source][target]),
      direction(sources, totalsOf(ofTargets, this.targetTotals), (source, target) => counts[source][target]),
    ];
  }
}
