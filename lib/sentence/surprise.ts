import { greatest } from "d3";
import { sum } from "../base/arrays.ts";
import { percent, quoted, signed } from "../base/format.ts";
import { isWithin } from "../text/align.ts";
import type { Analysis, ErrorAnalysis, Measures } from "./analysis.ts";
import { readableWords } from "./readable-words.ts";

// What a decoder-only model's surprisal says of a pair.

export type Surprisal = NonNullable<Measures["surprisal"]>;

/** A noisy word and its clean counterpart, from 0. A missing or extra word has only one side. */
export interface WordPair {
  word: number | null;
  cleanWord: number | null;
}

/** In nats. A word that costs this much more is under half as likely as its counterpart. */
const CLEAR_SURPRISE = 1;
/** Sentences whose totals are nearer than this are within a tenth of each other's probability. */
const TIE = 0.1;
/** So many words before an error are quoted. */
const CONTEXT_WORDS = 4;

/** Every word of both sentences once, in the noisy sentence's order. */
export function wordPairs({ words, cleanWords }: Pick<Analysis, "words" | "cleanWords">): WordPair[] {
  const pairs = words.map(({ cleanWord }, word): WordPair => ({ word, cleanWord }));
  for (const cleanWord of cleanWords.keys()) {
    if (pairs.some((pair) => pair.cleanWord === cleanWord)) continue;
    const place = pairs.findIndex((pair) => pair.cleanWord === cleanWord - 1) + 1;
    pairs.splice(place, 0, { word: null, cleanWord });
  }
  return pairs;
}

/** What the noisy sentence pays beyond the clean one. Over all pairs, these sum to the difference of the totals. */
export function excessAt({ clean, noisy }: Surprisal, { word, cleanWord }: WordPair): number {
  return (word === null ? 0 : noisy[word]) - (cleanWord === null ? 0 : clean[cleanWord]);
}

export function unmaskedSurprisal(analysis: Analysis): Surprisal | undefined {
  return (analysis.unmasked ?? analysis).surprisal;
}

/** Either article is right until the next word's first sound is known. */
function dependsOnNextWord({ cleanText, noisyText }: ErrorAnalysis): boolean {
  return ["a an", "an a"].includes(`${cleanText} ${noisyText}`.toLowerCase());
}

function excessOfWord(analysis: Analysis, surprisal: Surprisal, word: number): number {
  return excessAt(surprisal, { word, cleanWord: analysis.words[word].cleanWord });
}

/** The later word at which a model that reads from left to right meets the error, if it does not at the error's own. */
export function revealingWord(analysis: Analysis, error: ErrorAnalysis): number | undefined {
  const surprisal = unmaskedSurprisal(analysis);
  if (!surprisal) return undefined;
  const [own, ...readable] = readableWords(analysis, error);
  // From the next error on, a surprise may be at that one.
  const next = analysis.errors.find(({ span }) => span.noisyWord > own)?.span.noisyWord ?? Infinity;
  const later = readable.filter((word) => word < next);
  if (dependsOnNextWord(error)) return later[0];
  const excess = (word: number): number => excessOfWord(analysis, surprisal, word);
  // An extra word comes before the word that is read, so the model has met it by then.
  const seen = analysis.words.flatMap((_, word) => (word === own || isWithin(error.span, word) ? excess(word) : []));
  const peak = greatest(later, excess);
  return peak !== undefined && excess(peak) > Math.max(CLEAR_SURPRISE, ...seen) ? peak : undefined;
}

/** As in "the error shows only at “apple”". Null if there is no revealing word. */
export function whereRevealed(analysis: Analysis, error: ErrorAnalysis): string | null {
  const word = revealingWord(analysis, error);
  if (word === undefined) return null;
  return `the ${error.mayBeGrammatical ? "change" : "error"} shows ${dependsOnNextWord(error) ? "only" : "most"} at ${quoted(analysis.words[word].text)}`;
}

/** Why a decoder-only model may have seen no error at a replaced word, and so cannot be said to repair it. */
export function whyUnseen(analysis: Analysis, error: ErrorAnalysis): string | null {
  const surprisal = unmaskedSurprisal(analysis);
  if (!surprisal) return null;
  const isSlight = excessOfWord(analysis, surprisal, error.word) < CLEAR_SURPRISE;
  return whereRevealed(analysis, error) ?? (isSlight ? "the word hardly surprises the model" : null);
}

/** A probability, which is never written as 0 or as certain. */
export function chance(probability: number): string {
  if (probability >= 0.995) return "over 99%";
  if (probability >= 0.0095) return percent(probability);
  return probability < 0.0001 ? "under 0.01%" : `${(100 * probability).toPrecision(1)}%`;
}

function timesAsLikely(nats: number): string {
  const ratio = Math.exp(nats);
  return ratio > 1e6 ? "over a million" : Number(ratio.toPrecision(2)).toLocaleString("en");
}

function preference({ clean, noisy }: Surprisal): string {
  const lead = sum(noisy) - sum(clean);
  if (Math.abs(lead) < TIE) return "finds the two sentences about equally likely";
  const size = Math.abs(lead);
  return `prefers the ${lead > 0 ? "clean" : "noisy"} sentence, by ${size.toFixed(1)} nats: it finds it ${timesAsLikely(size)} times as likely`;
}

function whereSurprised(analysis: Analysis, surprisal: Surprisal): string {
  const { words, errors } = analysis;
  const excess = (word: number): number => excessOfWord(analysis, surprisal, word);
  const peak = greatest(words.keys(), excess)!;
  if (excess(peak) < CLEAR_SURPRISE)
    return `No word of the noisy sentence is as much as ${CLEAR_SURPRISE} nat more surprising.`;
  const place = errors.some(({ span }) => isWithin(span, peak))
    ? "the changed word itself"
    : errors.some(({ kind, span }) => kind === "missing" && span.noisyWord === peak)
      ? "just after the gap"
      : "after the change";
  return `The surprise comes most at ${quoted(words[peak].text)}, ${place}: ${signed(excess(peak), 1)}.`;
}

export function surprisalReading(analysis: Analysis): string {
  const surprisal = unmaskedSurprisal(analysis)!;
  const { clean, noisy } = surprisal;
  const lead = sum(noisy) - sum(clean);
  const masked = analysis.unmasked && analysis.surprisal!;
  const byMask =
    masked &&
    (analysis.maskBoth && analysis.errors.length > 0
      ? `With both masked, it ${preference(masked).split(":")[0]}.`
      : `The mask moves the noisy sentence’s total by ${signed(sum(masked.noisy) - sum(noisy), 1)}.`);
  const parts =
    analysis.errors.length === 0
      ? [`The two sentences have the same words. The noisy one’s surprisal is ${sum(noisy).toFixed(1)} nats in all.`]
      : [
          `${masked ? "Unmasked, the" : "The"} model ${preference(surprisal)}.`,
          // Every word adds to a total, so length alone can decide.
          Math.abs(lead) >= TIE &&
            Math.sign(noisy.length - clean.length) === Math.sign(lead) &&
            "That one also has fewer words to predict.",
          whereSurprised(analysis, surprisal),
        ];
  return [...parts, byMask].filter(Boolean).join(" ");
}

/** What the model had read at the error's place, and the chance that it gave each sentence's next word. */
export function expectedReading(analysis: Analysis, { span }: ErrorAnalysis): string {
  const { words, cleanWords, surprisal, unmasked } = analysis;
  const before = words.slice(0, span.noisyWord);
  const lately = analysis.noisy.slice(before.slice(-CONTEXT_WORDS)[0]?.start, before.at(-1)?.end);
  const place = before.length === 0 ? "At the start" : `After “${before.length > CONTEXT_WORDS ? "…" : ""}${lately}”`;
  const given = (text: string, nats: number): string => `${quoted(text)} ${chance(Math.exp(-nats))}`;
  // The clean sentence's chance is of the same prediction only if both have had the same words and mask.
  const isShared =
    (!unmasked || analysis.maskBoth) &&
    span.cleanWord === span.noisyWord &&
    before.every(({ text }, word) => text === cleanWords[word].text);
  const chances = [
    isShared && cleanWords[span.cleanWord] && given(cleanWords[span.cleanWord].text, surprisal!.clean[span.cleanWord]),
    words[span.noisyWord] && given(words[span.noisyWord].text, surprisal!.noisy[span.noisyWord]),
  ].filter(Boolean);
  const model = unmasked ? "under the mask, the model" : "the model";
  return chances.length > 0
    ? `${place}, ${model} gave ${chances.join(" and ")}. It found these tokens likeliest:`
    : `${place}, ${model} found these tokens likeliest:`;
}
