import type { Framed } from "../model/encoding.ts";
import { type Anchors, UNANCHORED } from "../model/engine/anchors.ts";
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
  return { ...other, ...alignment, counterparts };
}
