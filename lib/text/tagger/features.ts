import type { Tag } from "../tags.ts";

/** What the tagger knows of a word without its context. */
export interface Spelling {
  lower: string;
  /** Runs of capitals, small letters and digits as X, x and 0: "Xx'x". */
  shape: string;
  suffix: string;
}

export const EDGE: Spelling = { lower: "", shape: "", suffix: "" };

export function spellingOf(word: string): Spelling {
  // Treebanks are typed mostly in ASCII, so typographic signs borrow the plain ones' weights.
  const plain = word
    .replace(/[‘’]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[\u2010-\u2015]/g, "-")
    .replace(/\d/g, "0");
  const lower = plain.toLowerCase();
  const shape = plain
    .replace(/\p{Lu}+/gu, "X")
    .replace(/[\p{Ll}\p{M}]+/gu, "x")
    .replace(/0+/g, "0");
  return { lower, shape, suffix: lower.slice(-3) };
}

/** The tag of a word that a treebank in the Latin alphabet cannot teach: emoji, rare signs, other scripts. */
export function tagByScript(word: string): Tag | null {
  if (/[!-~\p{Script=Latin}]/u.test(word)) return null;
  if (/^\p{P}/u.test(word)) return "PUNCT";
  if (/^\p{N}/u.test(word)) return "NUM";
  return /^\p{L}/u.test(word) ? "X" : "SYM";
}

/** The features of one word in a file of version 1, given the tags before it. They must never change. */
export function featuresAt(sentence: Spelling[], index: number, tags: Tag[]): string[] {
  const { lower, shape, suffix } = sentence[index];
  const previous = sentence[index - 1] ?? EDGE;
  const next = sentence[index + 1] ?? EDGE;
  const afterNext = sentence[index + 2] ?? EDGE;
  const previousTag = tags[index - 1] ?? "";
  return [
    "bias",
    `w ${lower}`,
    // "John's" and "well-known" take their first part's tag.
    `stem ${lower.split(/['-]/, 1)[0]}`,
    `s1 ${lower.slice(-1)}`,
    `s2 ${lower.slice(-2)}`,
    `s3 ${suffix}`,
    `s4 ${lower.slice(-4)}`,
    `p2 ${lower.slice(0, 2)}`,
    `p4 ${lower.slice(0, 4)}`,
    `c ${shape}`,
    `c-1c ${previous.shape} ${shape}`,
    `cc+1 ${shape} ${next.shape}`,
    `t-1 ${previousTag}`,
    `t-2t-1 ${tags[index - 2] ?? ""} ${previousTag}`,
    `t-1w ${previousTag} ${lower}`,
    `t-1s2 ${previousTag} ${lower.slice(-2)}`,
    `w-2 ${(sentence[index - 2] ?? EDGE).lower}`,
    `w-1 ${previous.lower}`,
    `s-1 ${previous.suffix}`,
    `w+1 ${next.lower}`,
    `s+1 ${next.suffix}`,
    `ww+1 ${lower} ${next.lower}`,
    `w+2 ${afterNext.lower}`,
  ];
}

/** The index of the highest score; the lowest index on a tie. */
export function bestIndex(scores: Float64Array): number {
  let best = 0;
  for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
  return best;
}
