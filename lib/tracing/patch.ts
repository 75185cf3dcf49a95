import { UserError } from "../base/errors.ts";
import { quoted, statePhrase } from "../base/format.ts";
import {
  describeUnknownHeads,
  EVERY_HEAD,
  FEED_FORWARD,
  formatHead,
  type GridShape,
  parseMaskEntry,
  type Part,
} from "../model/mask.ts";

/** One word of the noisy sentence, from 0, at one state. */
export interface WordPatch {
  state: number;
  word: number;
}

/** What the noisy sentence takes from the clean one: a word's state, or a part's output at all its words. */
export type Patch = WordPatch | Part;

/** `3:2` is state 3 of the second word. A part is written as in a mask. */
export function formatPatch(patch: Patch): string {
  return "word" in patch ? `${patch.state}:${patch.word + 1}` : formatHead(patch);
}

/** Null if the text is of neither form. */
export function parsePatch(text: string): Patch | null {
  const [, state, word] = /^(emb|\d{1,4}):([1-9]\d{0,3})$/.exec(text) ?? [];
  if (word) return { state: Number(state) || 0, word: Number(word) - 1 };
  const entry = parseMaskEntry(text);
  return entry && entry.head !== EVERY_HEAD ? { layer: entry.layer, head: entry.head } : null;
}

export function isApplied(patch: Patch, applied: Patch | undefined): boolean {
  return applied !== undefined && formatPatch(patch) === formatPatch(applied);
}

export function partName({ layer, head }: Part): string {
  return head === FEED_FORWARD ? `layer ${layer}’s feed-forward block` : `head ${layer}.${head}`;
}

export function patchName(patch: Patch, words: readonly { text: string }[]): string {
  return "word" in patch ? `${quoted(words[patch.word].text)} at ${statePhrase(patch.state)}` : partName(patch);
}

/** Why a model of this shape, or a sentence of so many words, cannot take the patch. Null if it can. */
export function whyNoPatch(patch: Patch, shape: GridShape, words: number): string | null {
  if (!("word" in patch)) return describeUnknownHeads(shape, [patch]);
  return patch.state >= 0 && patch.state <= shape.layers && patch.word >= 0 && patch.word < words
    ? null
    : `There is no patch ${formatPatch(patch)}: the states are 0 to ${shape.layers}, and the noisy words 1 to ${words}.`;
}

export function checkPatch(patch: Patch, shape: GridShape, words: number): void {
  const problem = whyNoPatch(patch, shape, words);
  if (problem) throw new UserError(problem);
}
