import { matrix, stack } from "../../base/matrix.ts";
import { probeScore } from "../../maths/probe.ts";
import { type Encoded, wordMean, wordState } from "../../model/encoding.ts";
import { calibratedCurve } from "../../probes/calibration.ts";
import type { ProbeSet } from "../../probes/probe-file.ts";
import { specificGain } from "../../sentence/measures/controls.ts";
import type { Repair } from "../../sentence/measures/heads.ts";
import { groupsOf } from "../groups.ts";
import type { Pass, Plan, PlannedError } from "../plan.ts";
import type { TracedError } from "../tracing/trace-errors.ts";
import type { ErrorRow, RowDetail } from "./row.ts";

export interface Repairs {
  error: Repair;
  control: Repair | null;
}

/** All that a study has found of one error word. The noisy sentence has the clean one's tags. */
export interface MeasuredError extends Record<"standardised" | "published", Repairs> {
  error: PlannedError;
  clean: Pass & Encoded;
  noisy: Pass & Encoded;
  traced?: TracedError;
}

export interface RowSource {
  plan: Plan;
  probes: ProbeSet;
  /** By the sentence's text, the clean one's apart, since only it may be unmasked. */
  translations?: { clean: string; noisy: ReadonlyMap<string, string> };
}

function repairOf({ error, control }: Repairs, withHeads?: boolean): ErrorRow["standardised"] {
  const { distance, robustnessHeads, gain, excessGain, influence } = error;
  return {
    ...{ distance, control: control && control.distance, robustnessHeads },
    ...(withHeads && {
      heads: { gain, excessGain, specificGain: control && specificGain(error, [control]), influence },
    }),
  };
}

function statesOf(sentence: Encoded, word: number): Float32Array {
  return stack(sentence.states.map(({ columns }, state) => matrix(1, columns, wordMean(sentence, word, state)))).data;
}

export function makeRow(
  { plan, probes, translations }: RowSource,
  measured: MeasuredError,
  detail: RowDetail,
): ErrorRow {
  const { error, clean, noisy, traced } = measured;
  const { kind, type, label, noisy: word, cleanText, noisyText } = error;
  const { states: probe, calibration } = (type !== "other" && probes[type]) || {};
  return {
    ...{ line: plan.line, sentence: plan.ordinal, clean: clean.text, noisy: noisy.text },
    ...{ type: groupsOf(kind, type)[0].name, corpusType: label ?? null, kind, word, cleanText, noisyText },
    controlText: error.control?.words[error.clean].text ?? null,
    tag: clean.tags[error.clean],
    cleanSubwords: clean.wordTokens[error.clean].length,
    noisySubwords: noisy.wordTokens[word].length,
    standardised: repairOf(measured.standardised, detail.heads),
    published: repairOf(measured.published, detail.heads),
    probe: probe?.map((one, state) => probeScore(one, wordState(noisy, word, state))) ?? null,
    calibrated: calibration && type !== "other" ? calibratedCurve(calibration, type, noisy, word) : null,
    ...(traced && {
      traced: {
        ...{ damage: traced.damage, control: traced.control },
        protection: traced.knockedOut.map((parts) => parts.slice(0, -1).map((left) => left - traced.damage)),
      },
    }),
    ...(translations && { translations: { clean: translations.clean, noisy: translations.noisy.get(noisy.text)! } }),
    ...(detail.states && { states: { clean: statesOf(clean, error.clean), noisy: statesOf(noisy, word) } }),
  };
}
