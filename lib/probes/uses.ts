import type { Random } from "../base/random.ts";
import type { Framed } from "../model/encoding.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import type { SearchedEntry } from "../noise/corpus-errors.ts";
import { ERROR_TYPES, type ProbeType } from "../noise/error-types.ts";
import { injectError, type Injection } from "../noise/inject.ts";
import { RULES } from "../noise/rules/index.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import type { Tag } from "../text/tags.ts";
import { splitWords } from "../text/words.ts";
import { isCandidate } from "./calibration.ts";
import { exampleOf } from "./examples.ts";

/** One word of one sentence, as a calibrated probe meets it. */
export interface Use {
  type: ProbeType;
  /** The word's index in its sentence. */
  position: number;
  text: string;
  /** The text in `plain` spelling. */
  word: string;
  /** Null only for an error word that is no candidate, which no probe can flag. */
  kind: string | null;
  isWrong: boolean;
}

/** A sentence to encode, and the words to read from it. */
export interface Marked extends Framed {
  uses: Use[];
}

/** About the share of a training sentence's candidates that are made wrong. */
const ERROR_SHARE = 0.35;

function wordUse(
  type: ProbeType,
  position: number,
  text: string,
  tag: Tag,
  { tagger }: TranslatingSetup,
): Omit<Use, "isWrong"> {
  return { type, position, text, word: plain(text), kind: RULES[type].kindOf(text, tag, tagger.language) };
}

/** Marks every candidate of the types. `wrong` lists the error words. Throws if the sentence is too long. */
export function markCandidates(
  sentence: Sentence,
  types: readonly ProbeType[],
  setup: TranslatingSetup,
  wrong: readonly number[] = [],
): Marked {
  const uses = types.flatMap((type) =>
    sentence.words.map(({ text }, word) => ({
      ...wordUse(type, word, text, sentence.tags[word], setup),
      isWrong: wrong.includes(word),
    })),
  );
  return { ...setup.model.frame(sentence, setup.task), uses: uses.filter(({ kind }) => kind) };
}

/** Marks only the error words of the sentence that the paper's probes get. Throws as `exampleOf` does. */
export function markErrors(numbered: SearchedEntry, type: ProbeType, seed: number, setup: TranslatingSetup): Marked {
  const { texts, errors, ...framed } = exampleOf(numbered, type, seed, setup);
  const uses = errors.map(({ word, tag }) => ({ ...wordUse(type, word, texts[word], tag, setup), isWrong: true }));
  return { ...framed, uses };
}

/** Several errors of every type at once, so that one pass of the encoder teaches much. The tags stay the clean words'. */
export function withManyErrors(clean: Sentence, random: Random): { noisy: Sentence; wrong: number[] } {
  const { words, tags, language } = clean;
  const drawn = new Map<number, Injection>();
  for (const type of ERROR_TYPES) {
    words.forEach(({ text }, word) => {
      if (!isCandidate(type, text, tags[word], language) || random() >= ERROR_SHARE) return;
      const injection = injectError(clean, type, random);
      if (injection) drawn.set(injection.word, injection);
    });
  }
  // From the last word to the first, so that the offsets stay true.
  const wrong = [...drawn.keys()].sort((a, b) => b - a);
  const text = wrong.reduce((noisy, word) => replaceWord(noisy, words[word], drawn.get(word)!.replacement), clean.text);
  const noisy = { ...clean, text, words: splitWords(text, language) };
  // A replacement that split or joined words would put the labels on other words.
  return noisy.words.length === words.length ? { noisy, wrong } : { noisy: clean, wrong: [] };
}
