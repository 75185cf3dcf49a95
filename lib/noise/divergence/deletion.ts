import { pickWeighted, type Random } from "../../random.ts";
import type { Sentence } from "../../text/sentence.ts";
import { unbrokenSubtrees, type Span } from "../../text/tree.ts";
import { textsOf } from "../../text/words.ts";
import { isPunctuation, standsAlone, type Edits } from "./edit.ts";

const SEPARATOR = /^[,;:]$/;
const STOP = /^[,;:.!?…)]$/;

/** A subtree of two words or more, and at most half of the sentence, goes. Its chance is in proportion to its size. */
export function* deletionEdits(sentence: Sentence, heads: number[], random: Random): Edits {
  const words = textsOf(sentence.words);
  const countWords = (some: string[]): number => some.filter((word) => !isPunctuation(word)).length;
  const most = countWords(words) / 2;
  const spans = unbrokenSubtrees(heads)
    .map((span) => withItsPunctuation(span, words))
    .filter(({ start, end }) => {
      const own = words.slice(start, end);
      if (countWords(own) < 2 || countWords(own) > most || !isBalanced(own)) return false;
      const inner = (index: number): boolean => index >= start && index < end && !isPunctuation(words[index]);
      const kept = [...words.keys()].filter(inner);
      return standsAlone(sentence, { start: kept[0], end: kept.at(-1)! + 1 });
    });
  while (spans.length > 0) {
    const span = pickWeighted(spans, ({ start, end }) => end - start, random);
    spans.splice(spans.indexOf(span), 1);
    yield { ...span, words: [] };
  }
}

/** Leaves the sentence its full stop, and no comma without its work. */
function withItsPunctuation({ start, end }: Span, words: string[]): Span {
  if (end === words.length && /^[.!?]$/.test(words[end - 1])) end--;
  if (SEPARATOR.test(words[start - 1] ?? "") && STOP.test(words[end] ?? ".")) start--;
  else if (words.slice(0, start).every(isPunctuation) && SEPARATOR.test(words[end] ?? "")) end++;
  return { start, end };
}

function isBalanced(words: string[]): boolean {
  const count = (marks: string): number => words.filter((word) => marks.includes(word)).length;
  return count("([“«") === count(")]”»") && count('"') % 2 === 0;
}
