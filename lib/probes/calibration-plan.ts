import { mapValues } from "../base/arrays.ts";
import { theOption, UserError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import type { OnProgress } from "../base/progress.ts";
import { seededRandom, shuffled } from "../base/random.ts";
import { cleanSentence, cleanTextOf } from "../corpus/entry.ts";
import { fewestUses } from "../maths/threshold.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import type { SearchedEntry } from "../noise/corpus-errors.ts";
import { isOurs, isSearched, PAPER_TYPES, type SearchedType, typeTitle } from "../noise/error-types.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import { falseAlarmsOf } from "./calibration.ts";
import { commonWords } from "./fit-calibration.ts";
import type { Training } from "./probe-file.ts";
import { SHORT_ENGLISH } from "./short-english.ts";
import { SPOKEN_ENGLISH } from "./spoken-english.ts";
import type { MakeStateStore } from "./state-store.ts";
import { markCandidates, type Marked, markErrors, type Use, withManyErrors, withSomeErrors } from "./uses.ts";

export interface Split extends Omit<Training["corpora"]["train"], "sentences" | "reserved"> {
  entries: SearchedEntry[];
  /** Of the training set: further sentences, which only make up the uses that a threshold lacks. */
  reserve?: SearchedEntry[];
}

export interface CalibrationRequest {
  splits: Record<keyof Training["corpora"], Split>;
  types: readonly string[];
  seed: number;
  /** Where the words' states wait. */
  stateStore: MakeStateStore;
  onProgress?: OnProgress;
  onSkipped?: (corpus: string, line: number, reason: string) => void;
}

/** The sentences that teach the weights, the clean ones that set the thresholds, ours among them, and those that measure the result. */
export type CalibrationPlan = Record<"fit" | "heldOut" | "short" | "test", Marked[]>;

/** The most sentences to encode for each purpose, so that a larger corpus takes no longer. */
const SENTENCES = { fit: 1600, heldOut: 700, test: 400 };
/** A small corpus keeps the rest of its training and development sentences for the thresholds. */
const FIT_SHARE = 0.6;
/** How many held-out uses to seek of each of a closed class's commonest words. The others get the fewest that will do. */
const QUOTA = { words: 5, uses: 400 };

/** The first sentences, and then those that hold an article or preposition of which more uses are wanted. */
function heldOutUses(sentences: readonly Marked[], type: string): Use[][] {
  const available = sentences.map(({ uses }) => uses.filter((use) => use.type === type));
  const byWord = probeRuleOf(type).isClosedClass ? [...groupBy(available.flat(), ({ word }) => word)] : [];
  const fewest = fewestUses(falseAlarmsOf(type));
  const wanted = new Map(
    byWord
      .filter(([, uses]) => uses.length >= fewest)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([word], rank) => [word, rank < QUOTA.words ? QUOTA.uses : fewest]),
  );
  return available.map((uses, index) => {
    if (index >= SENTENCES.heldOut && !uses.some(({ word }) => (wanted.get(word) ?? 0) > 0)) return [];
    for (const { word } of uses) wanted.set(word, (wanted.get(word) ?? 0) - 1);
    return uses;
  });
}

/** Of the further sentences, those that bring each common article or preposition to the fewest uses that will do. */
function lackingUses(heldOut: readonly Use[], further: Iterable<Marked>, type: string): Marked[] {
  if (!probeRuleOf(type).isClosedClass) return [];
  const [byWord, fewest] = [groupBy(heldOut, ({ word }) => word), fewestUses(falseAlarmsOf(type))];
  const lacking = new Map([...commonWords(heldOut)].map((word) => [word, fewest - byWord.get(word)!.length]));
  const chosen: Marked[] = [];
  for (const sentence of further) {
    if (Math.max(0, ...lacking.values()) === 0) break;
    const uses = sentence.uses.filter((use) => use.type === type && (lacking.get(use.word) ?? 0) > 0);
    for (const { word } of uses) lacking.set(word, lacking.get(word)! - 1);
    chosen.push({ ...sentence, uses });
  }
  return chosen;
}

/** Chooses what to encode. A type gets the same sentences whichever others are calibrated with it. */
export function planCalibration(
  setup: TranslatingSetup,
  { splits, types, seed, onSkipped }: CalibrationRequest,
): CalibrationPlan {
  const { train, development, test } = mapValues(splits, ({ name, entries }, split) =>
    shuffled(entries, seededRandom(seed, "calibration", split)).map((numbered) => ({ ...numbered, corpus: name })),
  );
  type Source = (typeof train)[number];

  function markEach(sources: readonly Source[], mark: (source: Source) => Marked[]): Marked[] {
    return sources.flatMap((source) => {
      try {
        return mark(source);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        onSkipped?.(source.corpus, source.entry.line, error.message);
        return [];
      }
    });
  }
  const markClean = ({ entry }: Source): Marked => markCandidates(cleanSentence(entry, setup.tagger), types, setup);

  const fitCount = Math.min(SENTENCES.fit, Math.floor(FIT_SHARE * (train.length + development.length)));
  const fitSources = train.slice(0, fitCount);
  // A searched type keeps the paper's weights, since new ones would need new searches.
  const learned = types.filter((type) => !isSearched(type));
  const drawn = learned.filter(isOurs).filter((type) => !isSearched(type));
  const [spoken, short] = [SPOKEN_ENGLISH, SHORT_ENGLISH].map((texts) =>
    (setup.tagger.language === "en" ? texts : []).map((text, index): Source => ({
      entry: { kind: "sentence", line: index + 1, text },
      ordinal: -index,
      corpus: "our own English",
    })),
  );
  const fit = markEach([...fitSources, ...spoken], (source) => {
    const clean = cleanSentence(source.entry, setup.tagger);
    const { noisy, wrong } = withManyErrors(clean, seededRandom(seed, "many errors", source.ordinal));
    const others = drawn
      .filter((type) => !PAPER_TYPES.includes(type))
      .map((type) => {
        const spoilt = withSomeErrors(clean, type, seededRandom(seed, "some errors", type, source.ordinal));
        return markCandidates(spoilt.noisy, spoilt.wrong.length > 0 ? [type] : [], setup, spoilt.wrong);
      });
    const ownErrors = source.entry.kind === "pair" ? learned.map((type) => markErrors(source, type, seed, setup)) : [];
    const paper = drawn.filter((type) => PAPER_TYPES.includes(type));
    return [markCandidates(clean, learned, setup), markCandidates(noisy, paper, setup, wrong), ...others, ...ownErrors];
  });

  // A sentence counts once, and not at all if the weights have met it.
  const seen = new Set(fitSources.map(({ entry }) => cleanTextOf(entry)));
  const isNew = ({ entry }: Source): boolean => !seen.has(cleanTextOf(entry)) && !!seen.add(cleanTextOf(entry));
  const unseen = markEach(development.filter(isNew), (source) => [markClean(source)]);
  const spare = markEach(train.slice(fitCount).filter(isNew), (source) => [markClean(source)]);
  // The paper's probes have met every training sentence.
  const chosen = types.map((type) => heldOutUses(isSearched(type) ? unseen : [...unseen, ...spare], type));
  const heldOut = [...unseen, ...spare].map((sentence, index) => ({
    ...sentence,
    uses: chosen.flatMap((uses) => uses[index] ?? []),
  }));

  const reserve = (splits.train.reserve ?? []).map((one) => ({ ...one, corpus: splits.train.name })).filter(isNew);
  function* further(): Generator<Marked> {
    for (const source of reserve) yield* markEach([source], () => [markClean(source)]);
  }
  heldOut.push(...types.flatMap((type, index) => lackingUses(chosen[index].flat(), further(), type)));

  const tested = markEach(test.slice(0, SENTENCES.test), (source) => {
    const wasFound = (type: SearchedType): boolean =>
      !!source.found?.[type] && !(source.found[type] instanceof UserError);
    const erring = types.filter((type) => source.entry.kind === "pair" || !isSearched(type) || wasFound(type));
    return [markClean(source), ...erring.map((type) => markErrors(source, type, seed, setup))];
  });
  const untested = types.find((type) => !tested.some(({ uses }) => uses.some((use) => use.type === type)));
  if (untested) {
    throw new UserError(
      `The test sentences of ${splits.test.name} give no ${typeTitle(untested)} error. Give more text, or other types with ${theOption("errors")}.`,
    );
  }
  const plan = { fit, heldOut, short: markEach(short, (source) => [markClean(source)]), test: tested };
  return mapValues(plan, (sentences) => sentences.filter(({ uses }) => uses.length > 0));
}
