import { UserError } from "../base/errors.ts";
import { pick, seededRandom } from "../base/random.ts";
import { checkReference, type PairEntry, type SkippedEntry } from "../corpus/entry.ts";
import type { Framed } from "../model/encoding.ts";
import type { Sequence } from "../model/engine/sequence.ts";
import type { Masking } from "../model/mask.ts";
import { frameText } from "../model/model.ts";
import { type SearchedEntry, withErrors } from "../noise/corpus-errors.ts";
import { ERROR_TYPES, isOurs, PAPER_TYPES, type ProbeType } from "../noise/error-types.ts";
import { controlsOf } from "../noise/judge.ts";
import { errorsOfPair, isCalled, isOfType, labelOf, probedWordOf, type TypedError } from "../noise/pair-errors.ts";
import type { SentenceAnalyzer } from "../sentence/analyzer.ts";
import { controlName } from "../sentence/controls.ts";
import { applyEdits, keepsWordsApart, placeAfter, type WordEdit } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";
import { givenControls } from "./given-controls.ts";
import type { NoiseSource } from "./quality-file.ts";
import type { StudySettings } from "./study-file.ts";

/** A sentence, ready for the encoder. */
export type Pass = Sentence & Framed & Sequence & Pick<Masking, "ablation">;

/** The clean sentence with a grammatical change at an error's place. It sweeps `word`, the error's clean word. */
export interface ControlPass extends Pass {
  word: number;
  name: string;
}

export interface PlannedError extends TypedError {
  control: ControlPass | null;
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
  /** The words of errors that were not asked for, at which no probe is right or wrong. */
  unscored?: number[];
  /** The probes that are scored on it. */
  probed: readonly string[];
  /** How many errors it has, with those that are left out. */
  differences: number;
  /** Whether it and the clean sentence count as a minimal pair. */
  isPair: boolean;
}

/** All that one entry of a corpus needs. */
export interface Plan {
  line: number;
  ordinal: number;
  reference?: string;
  /** The set of BLiMP or CLAMS that it is from. */
  set?: string;
  clean: Pass;
  /** For a causal model: the clean sentence under the noisy ones' mask, so that their surprisals can be compared. */
  scored?: Pass;
  trials: Trial[];
}

/** With the means that a mean ablation needs, and the spelling that each of the corpus's own types goes by. */
export type PlanSettings = StudySettings & Pick<Sequence, "means"> & { labels?: readonly string[] };

/** Each pass once, though several trials may share it. */
export function passesOf({ clean, scored = clean, trials }: Plan): Pass[] {
  const others = trials.flatMap(({ noisy, errors }) => [noisy, ...errors.flatMap(({ control }) => control ?? [])]);
  return [...new Set([clean, scored, ...others])];
}

/** Throws a UserError if a sentence is too long for the model, or its reference is blank. */
export function planEntry(numbered: SearchedEntry, analyzer: SentenceAnalyzer, settings: PlanSettings): Plan {
  const { entry, ordinal } = numbered;
  const { line, reference } = entry;
  checkReference(entry);
  const { seed, sure, mask, maskBoth, ablation, means, errors: wanted } = settings;
  const { probes, model } = analyzer.setup;
  const isCausal = model.manifest.kind === "causal";
  const read = (text: string, what: string): Pass => ({ ...analyzer.read(text, what), mask, ablation, means });
  const clean = entry.kind === "pair" ? read(entry.clean, "The clean sentence") : read(entry.text, "The sentence");
  if (entry.kind === "sentence" && entry.tags) clean.tags = entry.tags;
  if (!maskBoth) clean.mask = [];

  /** The clean sentence with words changed. A trial has the tags, which saves tagging it. */
  function changed(text: string, what: string): Pass {
    return { ...clean, ...frameText(analyzer.setup, text, what), mask };
  }

  function drawControl({ edit, type, clean: word }: TypedError): WordEdit | null {
    const controls = edit ? controlsOf(clean, edit, type) : [];
    return controls.length > 0 ? pick(controls, seededRandom(seed, type, ordinal, "control", word)) : null;
  }

  /** `given` is the corpus's own control word for this place. */
  function withControl(error: TypedError, given?: string): PlannedError {
    const edit: WordEdit | null = given ? { kind: "replaced", word: error.clean, text: given } : drawControl(error);
    if (!edit || !keepsWordsApart(clean, [edit])) return { ...error, control: null };
    const control = changed(applyEdits(clean, [edit]), "With a control word, it");
    const word = placeAfter(edit, error.clean);
    if (control.unknownWords.some((unknown) => unknown === word || unknown === edit.word))
      return { ...error, control: null };
    const swept = control.wordTokens[word];
    // The next word is read too, and for a surprisal every token.
    const read = isCausal ? undefined : control.wordTokens.slice(word, word + 2).flat();
    return {
      ...error,
      control: { ...control, word, name: controlName(clean, edit, error.edit!), swept: [swept], read },
    };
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
    const { text, errors, tags } = withErrors(numbered, clean, type, settings);
    const trial = { source: type, tags, probed: [type], differences: errors.length, isPair: errors.length > 0 };
    if (errors.length === 0) return probes[type] || reference ? [{ ...trial, ...measuring(unchanged, []) }] : [];
    const planned = errors.map((error) => withControl(error));
    return [{ ...trial, ...measuring(changed(text, "With an error, it"), planned) }];
  }

  function given(pair: PairEntry): Trial {
    const noisy = pair.noisy === pair.clean ? unchanged : read(pair.noisy, "The noisy sentence");
    const { errors: all, tags } = errorsOfPair(pair, clean, noisy);
    const controls = givenControls(pair.control, clean, all);
    const isWanted = (error: TypedError): boolean =>
      (!sure || error.isSure) && (!wanted || wanted.some((name) => error.type === name || isCalled(error, name)));
    const errors = all
      .filter(isWanted)
      .map((error) => ({ ...error, label: settings.labels?.find((name) => isCalled(error, name)) ?? error.label }))
      .map((error) => withControl(error, error.kind === "replaced" ? controls.get(error.clean) : undefined));
    // Errors that go by the corpus's name are of our types too.
    const ours = wanted?.every(isOurs) ? [] : ERROR_TYPES;
    const probed = [...new Set([...ours, ...(wanted ?? Object.keys(probes).filter((type) => !isOurs(type)))])];
    const leftOut = all.filter((error) => !isWanted(error) && probed.some((type) => isOfType(error, type)));
    // BLiMP counts every pair of a set, even one whose words cannot be aligned, or whose sentences are the same.
    const isWhole = !sure && (!wanted || wanted.some((name) => isCalled({ label: labelOf(pair) }, name)));
    return {
      ...{ source: "pairs", ...measuring(noisy, errors), tags, probed, unscored: leftOut.map(probedWordOf) },
      differences: all.length,
      isPair: errors.length > 0 || (isWhole && (pair.set !== undefined || pair.noisy !== pair.clean)),
    };
  }

  const trials = entry.kind === "pair" ? [given(entry)] : (wanted ?? PAPER_TYPES).filter(isOurs).flatMap(injected);
  const plan = { line, ordinal, reference, set: entry.kind === "pair" ? entry.set : undefined, clean, trials };
  // Surprisal reads the last state of every token.
  if (isCausal) return { ...plan, scored: unchanged };
  clean.read = clean.wordTokens.flat();
  return plan;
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
