import type { Framed } from "../analysis/encoding.ts";
import type { PairEntry } from "../corpus/entry.ts";
import type { Sequence } from "../engine/batch.ts";
import { ERROR_TYPES, type ErrorType } from "../noise/error-types.ts";
import { classifyError, controlFor, injectError } from "../noise/inject.ts";
import type { NumberedEntry } from "../probes/examples.ts";
import { seededRandom } from "../random.ts";
import type { Analyzer } from "../sentence/analyzer.ts";
import { alignWords, type Difference } from "../text/align.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";
import { splitWords, textsOf } from "../text/words.ts";
import { labelsOf } from "./edit-labels.ts";
import { isErrorType } from "./groups.ts";
import type { StudySettings } from "./study-file.ts";

/** A sentence, ready for the encoder. */
export type Pass = Sentence & Framed & Sequence;

export interface PlannedError extends Difference {
  type: ErrorType | "other";
  /** The corpus's own name for its type. */
  label?: string;
  /** The clean sentence with a control word in this place. */
  control: Pass | null;
}

/** A noisy sentence. It sweeps its errors' words, in order. */
export interface Trial {
  noisy: Pass;
  /** By noisy word, from the clean sentence where it has the word. */
  tags: Tag[];
  errors: PlannedError[];
  /** The probes that are scored on it. */
  probed: readonly ErrorType[];
}

/** All that one entry of a corpus needs. */
export interface Plan {
  line: number;
  clean: Pass;
  trials: Trial[];
}

/** Each pass once, though several trials may share it. */
export function passesOf({ clean, trials }: Plan): Pass[] {
  const others = trials.flatMap(({ noisy, errors }) => [noisy, ...errors.flatMap(({ control }) => control ?? [])]);
  return [...new Set([clean, ...others])];
}

/** Throws a UserError if a sentence is too long for the model. */
export function planEntry({ entry, ordinal }: NumberedEntry, analyzer: Analyzer, settings: StudySettings): Plan {
  const { seed, mask, maskBoth, errors: wanted } = settings;
  const types = wanted?.filter(isErrorType) ?? ERROR_TYPES;
  const read = (text: string, what: string): Pass => ({ ...analyzer.read(text, what), mask });
  const clean = entry.kind === "pair" ? read(entry.clean, "The clean sentence") : read(entry.text, "The sentence");
  if (entry.kind === "sentence" && entry.tags) clean.tags = entry.tags;
  if (!maskBoth) clean.mask = [];

  /** The clean sentence with one word replaced. It keeps its tags, which saves tagging it. */
  function changed(text: string, what: string): Pass {
    const { model, direction } = analyzer.setup;
    const sentence = { ...clean, text, words: splitWords(text, clean.language) };
    return { ...sentence, ...model.frame(sentence, direction, what), mask };
  }

  function withControl(error: Omit<PlannedError, "control">): PlannedError {
    const { kind, type, clean: word } = error;
    const random = seededRandom(seed, type, ordinal, "control", word);
    const text = kind === "replaced" && type !== "other" && controlFor(clean, word, type, random);
    const control = text ? changed(replaceWord(clean.text, clean.words[word], text), "With a control word, it") : null;
    return { ...error, control };
  }

  function sweeping(noisy: Pass, errors: PlannedError[]): Pass {
    return { ...noisy, swept: errors.map((error) => noisy.wordTokens[error.noisy]) };
  }

  // A sentence with no error still counts for the probes, under the noisy sentences' mask.
  const unchanged = mask.length === 0 || maskBoth ? clean : { ...clean, mask };

  function injected(type: ErrorType): Trial[] {
    const trial = { tags: clean.tags, probed: [type] };
    const injection = injectError(clean, type, seededRandom(seed, type, ordinal));
    if (!injection) return analyzer.setup.probes[type] ? [{ ...trial, noisy: unchanged, errors: [] }] : [];
    const { word, original: cleanText, replacement: noisyText } = injection;
    const errors = [withControl({ kind: "replaced", type, clean: word, noisy: word, cleanText, noisyText })];
    return [{ ...trial, noisy: sweeping(changed(injection.noisy, "With an error, it"), errors), errors }];
  }

  function given(pair: PairEntry): Trial {
    const noisy = pair.noisy === pair.clean ? unchanged : read(pair.noisy, "The noisy sentence");
    const alignment = alignWords(textsOf(clean.words), textsOf(noisy.words), clean.language);
    const labels = labelsOf(pair, alignment, clean.words.length);
    const errors = alignment.differences
      .map((difference, index) => ({ ...difference, label: labels[index], type: typeOf(difference, labels[index]) }))
      .filter(({ type }) => !wanted || (type !== "other" && wanted.includes(type)))
      .map(withControl);
    const tags = alignment.cleanOf.map((word, index) => (word === null ? noisy.tags[index] : clean.tags[word]));
    return { noisy: errors.length > 0 ? sweeping(noisy, errors) : noisy, tags, errors, probed: types };
  }

  function typeOf({ kind, clean: word, cleanText, noisyText }: Difference, label?: string): PlannedError["type"] {
    if (kind !== "replaced") return "other";
    if (isErrorType(label) || label === "other") return label;
    return classifyError(cleanText, noisyText, clean.tags[word], clean.language);
  }

  return { line: entry.line, clean, trials: entry.kind === "pair" ? [given(entry)] : types.flatMap(injected) };
}
