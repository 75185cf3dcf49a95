import { sentenceBleu } from "../../metrics/bleu.ts";
import { loadInflections } from "../../text/inflections.ts";
import { replaceWord, type Sentence } from "../../text/sentence.ts";
import type { Change, Noisy } from "../error-rule.ts";

export interface MorpheusOptions {
  /** Gets all new candidates for one word at once, and never the same text twice. */
  translate(texts: string[]): Promise<string[]>;
  /** Left out, the clean sentence's own translation. */
  reference?: string;
  /** Stops the search, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onStep?(step: MorpheusStep): void;
}

/** A version of the sentence, and what the model makes of it. */
export interface Attempt extends Noisy {
  translation: string;
  bleu: number;
}

/** One word's turn in the search. */
export interface MorpheusStep {
  direction: "forward" | "backward";
  word: number;
  candidates: Attempt[];
  /** The lowest BLEU so far, in either direction. */
  worst: Attempt;
  /** In steps. The search ends before `total` if BLEU reaches 0. */
  done: number;
  total: number;
}

export interface MorpheusResult {
  clean: Attempt;
  /** It has no changes if no inflection lowers BLEU. */
  noisy: Attempt;
  reference: string;
}

/** The attack of Tan et al. (2020): a greedy search, in both word orders, for the inflections that cost most BLEU. */
export async function morpheus(sentence: Sentence, options: MorpheusOptions): Promise<MorpheusResult> {
  const otherInflections = await loadInflections(sentence.language);
  const eligible = sentence.words
    .map(({ text }, word) => ({ word, original: text, forms: otherInflections(sentence, word) }))
    .filter(({ forms }) => forms.length > 0);

  const translate = translateOnce(options);
  const [translation] = await translate([sentence.text]);
  const { reference = translation, onStep } = options;

  async function attempt(versions: Change[][]): Promise<Attempt[]> {
    const texts = versions.map((changes) => withChanges(sentence, changes));
    return (await translate(texts)).map((translation, index) => ({
      text: texts[index],
      changes: versions[index],
      translation,
      bleu: sentenceBleu(translation, reference),
    }));
  }

  const [clean] = await attempt([[]]);
  let worst = clean;
  let done = 0;
  for (const direction of ["forward", "backward"] as const) {
    let kept = clean;
    for (const { word, original, forms } of direction === "forward" ? eligible : eligible.toReversed()) {
      // Nothing can score lower.
      if (worst.bleu === 0) break;
      const candidates = await attempt(
        forms.map((replacement) => [...kept.changes, { word, original, replacement }].sort((a, b) => a.word - b.word)),
      );
      kept = candidates.reduce(worseOf, kept);
      worst = worseOf(worst, kept);
      onStep?.({ direction, word, candidates, worst, done: ++done, total: 2 * eligible.length });
    }
  }
  return { clean, noisy: worst, reference };
}

/** A tie goes to the first. */
function worseOf(first: Attempt, second: Attempt): Attempt {
  return second.bleu < first.bleu ? second : first;
}

/** From the last change to the first, so that the offsets stay true. */
function withChanges({ text, words }: Sentence, changes: Change[]): string {
  return changes.reduceRight((noisy, { word, replacement }) => replaceWord(noisy, words[word], replacement), text);
}

function translateOnce({ translate, signal }: MorpheusOptions): MorpheusOptions["translate"] {
  const known = new Map<string, string>();
  return async (texts) => {
    signal?.throwIfAborted();
    const unknown = texts.filter((text) => !known.has(text));
    const translations = unknown.length > 0 ? await translate(unknown) : [];
    signal?.throwIfAborted();
    unknown.forEach((text, index) => known.set(text, translations[index]));
    return texts.map((text) => known.get(text)!);
  };
}
