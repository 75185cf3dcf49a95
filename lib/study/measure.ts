import { attentionByWord } from "../analysis/attention.ts";
import type { Encoded, Encoding } from "../analysis/encoding.ts";
import { type Comparison, distanceCurve, measureRepair, type Repair, wordState } from "../analysis/heads.ts";
import { isMasked, type Mask } from "../analysis/mask.ts";
import { matrix, row, stack } from "../analysis/matrix.ts";
import { predictClass } from "../analysis/probe.ts";
import { tabulate } from "../arrays.ts";
import { classifyError, errorLabel } from "../noise/inject.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import { groupsOf } from "./groups.ts";
import type { Pass, Plan, PlannedError, Trial } from "./plan.ts";
import type { StudySettings } from "./study-file.ts";
import { addExample, replacementOf, type StudySums } from "./sums.ts";
import { GROWING_TYPES } from "./survey.ts";
import { type LayerAttention, observeCurve, tallyAttention, tallyRepair } from "./tallies.ts";

export interface Measuring {
  sums: StudySums;
  settings: StudySettings;
  probes: ProbeSet;
  /** The corpus's own error types that get results, commonest first. */
  corpusTypes: readonly string[];
}

/** Open classes of words are not spelt out, so the names are few and quote nothing from the corpus. */
function replacementName(error: PlannedError, { tags, language }: Sentence): string {
  const { clean, cleanText, noisyText } = error;
  const type = classifyError(cleanText, noisyText, tags[clean], language);
  if (type === "other") return error.type === "morpheus" ? `${tags[clean]} inflection` : `other ${tags[clean]}`;
  if (type !== "nounnum") return `${plain(cleanText)} → ${plain(noisyText)}`;
  return errorLabel(type, cleanText, noisyText, language) === 1 ? "plural → singular" : "singular → plural";
}

function layerAttention({ noisy, swept }: Comparison, repair: Repair, mask: Mask): (LayerAttention | null)[] {
  return repair.robustnessHeads.map((best, layer) => {
    if (best === null) return null;
    const { attention } = noisy.sweeps[layer][swept];
    const heads = tabulate(attention.rows, (head) => head).filter((head) => !isMasked(mask, layer + 1, head + 1));
    const average = new Float32Array(attention.columns);
    for (const head of heads) row(attention, head).forEach((value, token) => (average[token] += value / heads.length));
    return {
      robustnessHead: attentionByWord(row(attention, best - 1), noisy),
      averageHead: attentionByWord(average, noisy),
    };
  });
}

/** A copy, as `CkaSums` takes it. */
function statesOf({ clean, noisy, cleanWord, noisyWord }: Comparison): Float32Array {
  const states = clean.states.flatMap((_, state) => [
    wordState(clean, cleanWord, state),
    wordState(noisy, noisyWord, state),
  ]);
  return stack(states.map((values) => matrix(1, values.length, values))).data;
}

function scoreProbes({ sums, probes }: Measuring, { probed, errors }: Trial, noisy: Pass & Encoded): void {
  for (const type of probed) {
    const labels = noisy.wordTokens.map(() => 0);
    for (const error of errors) {
      if (error.type === type) labels[error.noisy] = errorLabel(type, error.cleanText, error.noisyText, noisy.language);
    }
    probes[type]?.states.forEach((probe, state) => {
      const confusion = sums.confusionsOf(type)[state];
      labels.forEach((label, word) => confusion[label][predictClass(probe, wordState(noisy, word, state))]++);
    });
  }
}

/** Adds one entry of the corpus to the sums. */
export function measurePlan(measuring: Measuring, plan: Plan, encodings: ReadonlyMap<Pass, Encoding>): void {
  const { sums, settings, corpusTypes } = measuring;
  const encoded = (pass: Pass): Pass & Encoded => ({ ...pass, ...encodings.get(pass)! });
  const clean = encoded(plan.clean);
  sums.sentences++;

  for (const trial of plan.trials) {
    const noisy = encoded(trial.noisy);
    scoreProbes(measuring, trial, noisy);
    trial.errors.forEach((error, swept) => {
      const { kind, type, label, clean: cleanWord, noisy: word, cleanText, noisyText } = error;
      const comparison = { clean, noisy, cleanWord, noisyWord: word, swept };
      const repair = measureRepair(comparison, settings.mask);
      const attention = layerAttention(comparison, repair, settings.mask);
      const states = statesOf(comparison);
      const control =
        error.control && distanceCurve({ clean, noisy: encoded(error.control), cleanWord, noisyWord: cleanWord });
      const example = { line: plan.line, clean: clean.text, noisy: noisy.text, word, cleanText, noisyText };

      const rank = label === undefined ? -1 : corpusTypes.indexOf(label);
      for (const group of groupsOf(kind, type, corpusTypes[rank])) {
        const sumsOfGroup = sums.group(group, group.origin === "errata" || rank < GROWING_TYPES);
        const { tallies, cka } = sumsOfGroup;
        tallyRepair(tallies, repair);
        tallyAttention(tallies, attention, trial.tags, word);
        cka.add(states);
        if (control) observeCurve(tallies.control, control);
        if (kind !== "replaced") continue;
        observeCurve(replacementOf(sumsOfGroup, replacementName(error, clean)), repair.distance);
        if (settings.examples) addExample(sumsOfGroup, { ...example, distance: repair.distance });
      }
    });
  }
}
