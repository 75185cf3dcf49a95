import { pickWeighted, type Random } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import type { Tag } from "../../../text/tags.ts";
import { ROOT, type Span, unbrokenSubtrees } from "../../../text/tree.ts";
import { textsOf } from "../../../text/words.ts";
import { type Edits, isPunctuation, standsAlone } from "../edit.ts";

const SEPARATOR = /^[,;:]$/;
const STOP = /^[,;:.!?…)]$/;

const NOUNS: Tag[] = ["NOUN", "PROPN", "NUM"];
/** A word of these kinds needs what follows it. */
const OPENING: Tag[] = ["ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ"];
const RELATIVE = /^(who|whom|whose|which|where|when|while)$/;
const COMPLEMENT = /^(that|to|whether|how|what)$/;

/**
 * Whether the sentence is still English without the subtree. Were a subject or an object to go, a tagger could learn to
 * find broken English in place of lost meaning.
 */
function isOptional({ words, tags }: Sentence, heads: number[], { start, end }: Span): boolean {
  const head = heads.slice(start, end).find((place) => place < start || place >= end)!;
  const first = words.findIndex(({ text }, place) => place >= start && !isPunctuation(text));
  if (first < 0 || head === ROOT || OPENING.includes(tags[end - 1])) return false;
  // With no comma after it, what opens a sentence is most often its subject.
  if (start === 0 && ![words[end - 1], words[end]].some((word) => word?.text === ",")) return false;
  const [word, tag] = [plain(words[first].text), tags[first]];
  if (NOUNS.includes(tags[head])) {
    const subjectOfCopula = tags.slice(end, head).includes("AUX");
    if (head >= end && !subjectOfCopula) return tags.slice(first, end).every((own) => own === "ADJ" || own === "ADV");
    if (head < start) return true;
  }
  if (OPENING.includes(tags[start - 1]) || COMPLEMENT.test(word) || (tag === "ADP" && head === first - 1)) return false;
  return ["ADP", "CCONJ", "SCONJ"].includes(tag) || RELATIVE.test(word) || tags.slice(first, end).every(isAdverbial);
}

const isAdverbial = (tag: Tag): boolean => tag === "ADV" || tag === "PUNCT";

/** An optional subtree of two words or more, and at most half of the sentence, goes. Its chance is in proportion to its size. */
export function* deletionEdits(sentence: Sentence, heads: number[], random: Random): Edits {
  const words = textsOf(sentence.words);
  const countWords = (some: string[]): number => some.filter((word) => !isPunctuation(word)).length;
  const most = countWords(words) / 2;
  const spans = unbrokenSubtrees(heads)
    .filter((span) => isOptional(sentence, heads, span))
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
