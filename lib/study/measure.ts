import { tabulate } from "../base/arrays.ts";
import { matrix, row, stack } from "../base/matrix.ts";
import { wordDistance } from "../maths/distance.ts";
import { predictClass } from "../maths/probe.ts";
import { type Encoded, type Encoding, wordState } from "../model/encoding.ts";
import { isMasked } from "../model/mask.ts";
import { errorLabel, replacementName } from "../noise/judge.ts";
import { isOfType, probedWordOf } from "../noise/pair-errors.ts";
import { calibratedCurve, isRead } from "../probes/calibration.ts";
import { probesOf, type ProbeSet } from "../probes/probe-file.ts";
import { attentionByWord } from "../sentence/measures/attention.ts";
import { type Comparison, measureRepair, type Repair } from "../sentence/measures/heads.ts";
import { AS_PUBLISHED, type Representation } from "../sentence/measures/representation.ts";
import { groupsOf, typeOfGroup } from "./groups.ts";
import type { Pass, Plan, PlannedError, Trial } from "./plan.ts";
import type { MeasuredError, Repairs } from "./rows/make-row.ts";
import type { StudySettings } from "./study-file.ts";
import { placeOf, tallyBlock } from "./sums/sentence-blocks.ts";
import { type PairSurprisal, type PairTallies, tallyPairs } from "./sums/minimal-pairs.ts";
import { tallyOutcome } from "./sums/outcomes.ts";
import { addExample, type RepairSums, replacementOf, type StudySums } from "./sums/sums.ts";
import { type LayerAttention, observeCurve, tallyAttention, tallyPaired, tallyRepair } from "./sums/tallies.ts";
import { GROWING_TYPES } from "./survey.ts";
import type { Damage } from "./tracing/damage.ts";
import { emptyTraceTallies, tallyTrace } from "./tracing/tallies.ts";
import type { TracedError } from "./tracing/trace-errors.ts";

export interface Measuring {
  sums: StudySums;
  settings: StudySettings;
  probes: ProbeSet;
  standardised: Representation;
  isCausal: boolean;
  /** The corpus's own error types that get results, commonest first. */
  corpusTypes: readonly string[];
}

/** A word that a causal model cannot see is no occurrence of its tag. */
function layerAttention(
  { noisy, noisyWord, swept }: Comparison,
  repair: Repair,
  { settings: { mask }, isCausal }: Measuring,
): (LayerAttention | null)[] {
  const seen = isCausal ? { ...noisy, wordTokens: noisy.wordTokens.slice(0, noisyWord + 1) } : noisy;
  return repair.robustnessHeads.map((best, layer) => {
    if (best === null) return null;
    const { attention } = noisy.sweeps[layer][swept];
    const heads = tabulate(attention.rows, (head) => head).filter((head) => !isMasked(mask, layer + 1, head + 1));
    const average = new Float32Array(attention.columns);
    for (const head of heads) row(attention, head).forEach((value, token) => (average[token] += value / heads.length));
    return {
      robustnessHead: attentionByWord(row(attention, best - 1), seen),
      averageHead: attentionByWord(average, seen),
    };
  });
}

/** A copy, as `CkaSums` takes it. */
function statesOf({ clean, noisy, cleanWord, noisyWord }: Comparison, { of }: Representation): Float32Array {
  const states = clean.states.flatMap((_, state) => [of(clean, cleanWord, state), of(noisy, noisyWord, state)]);
  return stack(states.map((values) => matrix(1, values.length, values))).data;
}

/**
 * By state, how much further the control moves the next word than the error does. A causal model often cannot know of
 * an error until that word. Undefined unless the three sentences have the same word there.
 */
function nextWordGap(error: Comparison, control: Comparison, { of }: Representation): number[] | undefined {
  const { clean, cleanWord } = error;
  const idsOf = ({ ids, wordTokens }: Encoded, word: number): string | undefined =>
    wordTokens[word]?.map((token) => ids[token]).join();
  const next = idsOf(clean, cleanWord + 1);
  if (!next || [error, control].some(({ noisy, noisyWord }) => idsOf(noisy, noisyWord + 1) !== next)) return undefined;
  return clean.states.map((_, state) => {
    const right = of(clean, cleanWord + 1, state);
    const moved = ({ noisy, noisyWord }: Comparison): number => wordDistance(of(noisy, noisyWord + 1, state), right);
    return moved(control) - moved(error);
  });
}

function scoreProbes(
  { sums, probes }: Measuring,
  { probed, errors, unknown, unscored = [] }: Trial,
  noisy: Pass & Encoded,
): void {
  for (const type of probed) {
    const labels = noisy.wordTokens.map(() => 0);
    for (const error of errors) {
      if (isOfType(error, type))
        labels[probedWordOf(error)] = errorLabel(type, error.cleanText, error.noisyText, noisy.language);
    }
    probes[type]?.states.forEach((probe, state) => {
      const confusion = sums.confusionsOf(type)[state];
      labels.forEach((label, word) => {
        if (!unknown.includes(word) && !unscored.includes(word))
          confusion[label][predictClass(probe, wordState(noisy, word, state))]++;
      });
    });
  }
}

/** Recall is on the noisy sentence's error words, and false alarms are on the clean sentence. */
function countFlags({ sums, probes }: Measuring, trial: Trial, clean: Pass & Encoded, noisy: Pass & Encoded): void {
  for (const type of trial.probed) {
    const calibration = probes[type]?.calibration;
    if (!calibration) continue;
    const { errors, correct } = sums.flagsOf(type);
    const flags = (sentence: Pass & Encoded, word: number): number[] =>
      calibratedCurve(calibration, type, sentence, word).map((score) => Number(score > 0.5));
    for (const error of trial.errors) {
      if (isOfType(error, type)) observeCurve(errors, flags(noisy, probedWordOf(error)));
    }
    clean.words.forEach((_, word) => {
      if (isRead(calibration, type, clean, word)) observeCurve(correct, flags(clean, word));
    });
  }
}

/** What was measured of a plan beyond its encodings, where the study and the model call for it. */
export interface PlanOutputs {
  traces?: ReadonlyMap<PlannedError, TracedError>;
  damages?: ReadonlyMap<PlannedError, Damage>;
  surprisals?: ReadonlyMap<Trial, PairSurprisal>;
}

/** Adds one entry of the corpus to the sums, and gives what it found of each error word. */
export function measurePlan(
  measuring: Measuring,
  plan: Plan,
  encodings: ReadonlyMap<Pass, Encoding>,
  { traces, damages, surprisals }: PlanOutputs = {},
): MeasuredError[] {
  const { sums, settings, corpusTypes } = measuring;
  const { mask } = settings;
  const encoded = (pass: Pass): Pass & Encoded => ({ ...pass, ...encodings.get(pass)! });
  const clean = encoded(plan.clean);
  sums.sentences++;
  const measured: MeasuredError[] = [];
  const pairs = new Map<PairTallies, Set<PairSurprisal>>();

  for (const trial of plan.trials) {
    const surprisal = surprisals?.get(trial);
    const countPair = (tallies: PairTallies): unknown =>
      surprisal && pairs.set(tallies, (pairs.get(tallies) ?? new Set<PairSurprisal>()).add(surprisal));
    countPair(sums.minimalPairs);
    if (surprisal && plan.set !== undefined) countPair(sums.setOf(plan.set));
    const noisy = { ...encoded(trial.noisy), tags: trial.tags };
    sums.unknownWords += trial.unknown.length;
    scoreProbes(measuring, trial, noisy);
    countFlags(measuring, trial, clean, noisy);
    trial.errors.forEach((error, swept) => {
      const { kind, type, label, clean: cleanWord, noisy: word, cleanText, noisyText } = error;
      const comparison = { clean, noisy, cleanWord, noisyWord: word, swept };
      const ofControl = error.control && {
        clean,
        noisy: encoded(error.control),
        cleanWord,
        noisyWord: error.control.word,
        swept: 0,
      };
      const example = { line: plan.line, clean: clean.text, noisy: noisy.text, word, cleanText, noisyText };
      const rank = label === undefined ? -1 : corpusTypes.indexOf(label);
      const groups = groupsOf(kind, type, corpusTypes[rank]).map((group) =>
        sums.group(group, group.origin === "errata" || rank < GROWING_TYPES),
      );

      const replacement = replacementName(clean, error.edit, type);
      const isReplaced = kind === "replaced";
      const place = placeOf(plan.ordinal, [clean.text, noisy.text, word, error.control?.name ?? ""]);

      function add(representation: Representation, targets: RepairSums[]): Repairs {
        const repair = measureRepair(comparison, mask, representation);
        const control = ofControl && measureRepair(ofControl, mask, representation);
        const attention = layerAttention(comparison, repair, measuring);
        const states = statesOf(comparison, representation);
        const against = isReplaced &&
          ofControl && { control: control!.distance, nextWord: nextWordGap(comparison, ofControl, representation) };
        for (const target of targets) {
          tallyBlock(target.byBlock, place, { distance: repair.distance, ...against });
          tallyRepair(target.tallies, repair);
          tallyAttention(target.tallies, attention, trial.tags, word);
          target.cka.add(states);
          if (control) {
            observeCurve(target.tallies.control, control.distance);
            tallyPaired(target.paired, repair, control, isReplaced);
          }
          observeCurve(replacementOf(target, replacement), repair.distance);
          if (isReplaced && settings.examples) addExample(target, { ...example, distance: repair.distance });
        }
        return { error: repair, control, attention };
      }
      const published = add(AS_PUBLISHED, groups);
      const standardised = add(
        measuring.standardised,
        groups.map((group) => group.standardised),
      );
      const traced = traces?.get(error);
      if (traced)
        for (const group of groups)
          tallyTrace((group.traced ??= emptyTraceTallies(sums.shape)), traced, standardised.error.gain);
      const damage = traced ? { error: traced.damage, control: traced.control } : damages?.get(error);
      for (const group of groups) {
        countPair(group.minimalPairs);
        const fitting = probesOf(measuring.probes, group.origin === "corpus" ? [typeOfGroup(group), type] : [type]);
        tallyOutcome(group.outcomes, {
          ...{ isSure: error.isSure, isReplaced, damage },
          calibrated: fitting?.calibration
            ? calibratedCurve(fitting.calibration, fitting.type, noisy, probedWordOf(error))
            : null,
          distance: standardised.error.distance,
          control: standardised.control?.distance,
        });
      }
      measured.push({ error, replacement, clean, noisy, published, standardised, damage, traced, surprisal });
    });
  }
  for (const [tallies, counted] of pairs) tallyPairs(tallies, [...counted]);
  return measured;
}
