import { UserError } from "../base/errors.ts";
import { seededRandom } from "../base/random.ts";
import { checkReference, type PairEntry, type SkippedEntry } from "../corpus/entry.ts";
import type { Framed } from "../model/encoding.ts";
import type { Sequence } from "../model/engine/sequence.ts";
import type { Masking } from "../model/mask.ts";
import { frameText } from "../model/model.ts";
import { errorsOf, type SearchedEntry } from "../noise/corpus-errors.ts";
import { PAPER_TYPES, type ProbeType } from "../noise/error-types.ts";
import { controlFor } from "../noise/inject.ts";
import type { SentenceAnalyzer } from "../sentence/analyzer.ts";
import type { Difference } from "../text/align.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";
import { alignPair, typeOfDifference } from "./edit-labels.ts";
import { givenControls } from "./given-controls.ts";
import type { NoiseSource } from "./quality-file.ts";
import type { StudySettings } from "./study-file.ts";

/** A sentence, ready for the encoder. */
export type Pass = Sentence & Framed & Sequence & Pick<Masking, "ablation">;

export interface PlannedError extends Difference {
  type: ProbeType | "other";
  /** The corpus's own name for its type. */
  label?: string;
  /** The clean sentence with a control word in this place, which it sweeps. */
  control: Pass | null;
}

/** A noisy sentence. It sweeps its errors' words, in order. */
export interface Trial {
  source: NoiseSource;
  noisy: Pass;
  /** By noisy word, from the clean sentence where it has the word. */
  tags: Tag[];
  errors: PlannedError[];
  /** The noisy words of errors that are left out, since one of the two words is <unk> to the model. */
  unknown: number[];
  /** The probes that are scored on it. */
  probed: readonly ProbeType[];
}

/** All that one entry of a corpus needs. */
export interface Plan {
  line: number;
  ordinal: number;
  reference?: string;
  clean: Pass;
  trials: Trial[];
}

/** With the means that a mean ablation needs. */
export type PlanSettings = StudySettings & Pick<Sequence, "means">;

/** Each pass once, though several trials may share it. */
export function passesOf({ clean, trials }: Plan): Pass[] {
  const others = trials.flatMap(({ noisy, errors }) => [noisy, ...errors.flatMap(({ control }) => control ?? [])]);
  return [...new Set([clean, ...others])];
}

/** Throws a UserError if a sentence is too long for the model, or its reference is blank. */
export function planEntry(numbered: SearchedEntry, analyzer: SentenceAnalyzer, settings: PlanSettings): Plan {
  const { entry, ordinal } = numbered;
  const { line, reference } = entry;
  checkReference(entry);
  const { seed, mask, maskBoth, ablation, means, errors: wanted } = settings;
  const types: readonly ProbeType[] = wanted ?? PAPER_TYPES;
  const read = (text: string, what: string): Pass => ({ ...analyzer.read(text, what), mask, ablation, means });
  const clean = entry.kind === "pair" ? read(entry.clean, "The clean sentence") : read(entry.text, "The sentence");
  if (entry.kind === "sentence" && entry.tags) clean.tags = entry.tags;
  if (!maskBoth) clean.mask = [];

  /** The clean sentence with words replaced. It keeps its tags, which saves tagging it. */
  function changed(text: string, what: string): Pass {
    return { ...clean, ...frameText(analyzer.setup, text, what), mask };
  }

  /** `given` is the corpus's own control word for this place. */
  function withControl(error: Omit<PlannedError, "control">, given?: string): PlannedError {
    const { kind, type, clean: word } = error;
    const random = seededRandom(seed, type, ordinal, "control", word);
    const text = given ?? (kind === "replaced" && type !== "other" && controlFor(clean, word, type, random));
    const control = text ? changed(replaceWord(clean.text, clean.words[word], text), "With a control word, it") : null;
    if (!control || control.unknownWords.includes(word)) return { ...error, control: null };
    return { ...error, control: { ...control, swept: [control.wordTokens[word]], read: control.wordTokens[word] } };
  }

  /** Leaves out the errors that the model cannot read, and has the pass sweep the others. */
  function measuring(noisy: Pass, all: PlannedError[]): Pick<Trial, "noisy" | "errors" | "unknown"> {
    const isUnknown = (error: PlannedError): boolean =>
      clean.unknownWords.includes(error.clean) || noisy.unknownWords.includes(error.noisy);
    const errors = all.filter((error) => !isUnknown(error));
    return {
      noisy: errors.length > 0 ? { ...noisy, swept: errors.map((error) => noisy.wordTokens[error.noisy]) } : noisy,
      errors,
      unknown: all.filter(isUnknown).map((error) => error.noisy),
    };
  }

  // A sentence with no error still counts for the probes and the scores, under the noisy sentences' mask.
  const unchanged = mask.length === 0 || maskBoth ? clean : { ...clean, mask };

  function injected(type: ProbeType): Trial[] {
    const trial = { source: type, tags: clean.tags, probed: [type] };
    const { text, changes } = errorsOf(numbered, clean, type, seed);
    if (changes.length === 0) {
      return analyzer.setup.probes[type] || reference ? [{ ...trial, ...measuring(unchanged, []) }] : [];
    }
    const errors = changes.map(({ word, original: cleanText, replacement: noisyText }) =>
      withControl({ kind: "replaced", type, clean: word, noisy: word, cleanText, noisyText }),
    );
    return [{ ...trial, ...measuring(changed(text, "With an error, it"), errors) }];
  }

  function given(pair: PairEntry): Trial {
    const noisy = pair.noisy === pair.clean ? unchanged : read(pair.noisy, "The noisy sentence");
    const { labels, ...alignment } = alignPair(pair, clean, noisy);
    const controls = givenControls(pair.control, clean, alignment.differences);
    const errors = alignment.differences
      .map((difference, index) => ({ ...difference, label: labels[index], type: typeOf(difference, labels[index]) }))
      .filter(({ type }) => !wanted || (type !== "other" && wanted.includes(type)))
      .map((error) => withControl(error, controls.get(error.clean)));
    const tags = alignment.cleanOf.map((word, index) => (word === null ? noisy.tags[index] : clean.tags[word]));
    return { source: "pairs", ...measuring(noisy, errors), tags, probed: types };
  }

  function typeOf(difference: Difference, label?: string): PlannedError["type"] {
    return typeOfDifference(difference, label, clean);
  }

  const trials = entry.kind === "pair" ? [given(entry)] : types.flatMap(injected);
  clean.read = clean.wordTokens.flat();
  return { line, ordinal, reference, clean, trials };
}

export type Skip = Pick<SkippedEntry, "line" | "reason">;

export function planChunk(
  chunk: readonly SearchedEntry[],
  analyzer: SentenceAnalyzer,
  settings: PlanSettings,
  onSkipped: (skip: Skip) => void,
): Plan[] {
  return chunk.flatMap((numbered) => {
    try {
      return [planEntry(numbered, analyzer, settings)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      onSkipped({
        line: numbered.entry.line,
        reason: error.message.replace(/^./, (c) => c.toLowerCase()).slice(0, -1),
      });
      return [];
    }
  });
}
