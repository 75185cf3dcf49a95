import { type Framed, lastToken } from "../model/encoding.ts";
import { type Anchors, UNANCHORED } from "../model/engine/anchors.ts";
import { commonPrefix } from "../model/engine/token-rows.ts";
import { type Alignment, alignWords } from "../text/align.ts";
import type { Known } from "../text/moves.ts";
import { textsOf, type Word } from "../text/words.ts";

export interface FramedWords extends Framed {
  words: Word[];
}

/** A sentence that is compared with the clean one. */
export interface Aligned extends FramedWords, Alignment {
  /** By token, the clean sentence's token in its place. */
  counterparts: Anchors;
  /** How many last tokens a causal model's damage is summed over: the last of the last error, and all after it. */
  tail: number;
}

function tailOf(clean: FramedWords, other: FramedWords, { differences }: Alignment): number {
  const tokensFrom = (sentence: FramedWords, word: number): number =>
    sentence.ids.length - (word > 0 ? lastToken(sentence, word - 1) + 1 : sentence.prefixLength);
  const shared = Math.min(
    tokensFrom(clean, Math.max(0, ...differences.map(({ span }) => span.cleanEnd))),
    tokensFrom(other, Math.max(0, ...differences.map(({ span }) => span.noisyEnd))),
    commonPrefix(clean.ids.toReversed(), other.ids.toReversed()),
  );
  return shared + 1;
}

export function alignWith(clean: FramedWords & Known, other: FramedWords): Aligned {
  const { ids, prefixLength, wordTokens } = other;
  const alignment = alignWords(textsOf(clean.words), textsOf(other.words), clean);
  const counterparts = ids.map((_, token) => (token < prefixLength ? token : UNANCHORED));
  counterparts[ids.length - 1] = clean.ids.length - 1;
  alignment.cleanOf.forEach((cleanWord, word) => {
    if (cleanWord === null) return;
    const theirs = clean.wordTokens[cleanWord];
    wordTokens[word].forEach((token, place) => (counterparts[token] = theirs[Math.min(place, theirs.length - 1)]));
  });
  return { ...other, ...alignment, counterparts, tail: tailOf(clean, other, alignment) };
}
