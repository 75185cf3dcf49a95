import { z } from "zod";
import { parseVersioned } from "../../../base/parse.ts";
import { orderedChances } from "./link-chances.ts";
import { linkCounts, type LinkCounts, stemOf, TranslationCounts } from "./translation-counts.ts";

/** For each target word, the source word that it translates, or null. Neither side may be empty. */
export type WordAligner = (source: string[], target: string[]) => (number | null)[];

export const ALIGNER_VERSION = 1;
/** On one side. Aligning takes time in the cube of this. */
export const MAX_ALIGNED_WORDS = 200;
/** Of the two directions' mean. */
const LINK_CHANCE = 0.4;

const alignerFile = z.object({ version: z.literal(ALIGNER_VERSION), credit: z.string(), links: linkCounts });

export type AlignerFile = z.infer<typeof alignerFile>;

export function readAligner(json: unknown): WordAligner {
  return alignerOf(parseVersioned(alignerFile, ALIGNER_VERSION, json, "The aligner file").links);
}

export function alignerOf(links: LinkCounts): WordAligner {
  const counts = new TranslationCounts(links);
  return (source, target) => {
    const [byTarget, bySource] = counts.emissions(source.map(stemOf), target.map(stemOf)).map(orderedChances);
    return byTarget.map((row, word) => {
      const chances = row.map((chance, other) => (chance + bySource[other][word]) / 2);
      const best = Math.max(...chances);
      return best >= LINK_CHANCE ? chances.indexOf(best) : null;
    });
  };
}
