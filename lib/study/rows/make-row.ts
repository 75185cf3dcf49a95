import { greatest } from "d3";
import { matrix, stack } from "../../base/matrix.ts";
import { probeScore } from "../../maths/probe.ts";
import { type Encoded, wordMean, wordState } from "../../model/encoding.ts";
import { probedWordOf } from "../../noise/pair-errors.ts";
import { calibratedCurve } from "../../probes/calibration.ts";
import { probesOf, type ProbeSet } from "../../probes/probe-file.ts";
import { type AttentionColumn, attentionToTags } from "../../sentence/measures/attention.ts";
import { specificGain } from "../../sentence/measures/controls.ts";
import type { Repair } from "../../sentence/measures/heads.ts";
import { TAGS } from "../../text/tags.ts";
import { groupsOf } from "../groups.ts";
import type { Pass, Plan, PlannedError } from "../plan.ts";
import { ATTENTION_COLUMNS } from "../study-file.ts";
import type { PairSurprisal } from "../sums/minimal-pairs.ts";
import type { LayerAttention } from "../sums/tallies.ts";
import type { Damage } from "../tracing/damage.ts";
import type { TracedError } from "../tracing/trace-errors.ts";
import type { ErrorRow, RowDetail } from "./row.ts";

export interface Repairs {
  error: Repair;
  control: Repair | null;
  /** By layer. Null where every head is masked. */
  attention: (LayerAttention | null)[];
}

/** All that a study has found of one error word. The noisy sentence has the clean one's tags. */
export interface MeasuredError extends Record<"standardised" | "published", Repairs> {
  error: PlannedError;
  replacement: string;
  clean: Pass & Encoded;
  noisy: Pass & Encoded;
  damage?: Damage;
  traced?: TracedError;
  surprisal?: PairSurprisal;
}

export interface RowSource {
  plan: Plan;
  probes: ProbeSet;
  /** By the sentence's text, the clean one's apart, since only it may be unmasked. */
  translations?: { clean: string; noisy: ReadonlyMap<string, string> };
}

/** Special tokens often take most attention, so the tags have a winner of their own. */
function mostAttended(attention: LayerAttention | null, { error, noisy }: MeasuredError): AttentionColumn[] {
  const given = attention ? attentionToTags(attention.robustnessHead, noisy.tags, error.noisy) : {};
  const winners = [TAGS, ATTENTION_COLUMNS].map((columns) => greatest<AttentionColumn>(columns, (one) => given[one]));
  return [...new Set(winners)].filter((column) => column !== undefined);
}

function repairOf(
  measured: MeasuredError,
  form: "standardised" | "published",
  detail: RowDetail,
): ErrorRow[typeof form] {
  const { error, control, attention } = measured[form];
  const { distance, robustnessHeads, influentialHeads, gain, excessGain, influence } = error;
  return {
    ...{ distance, control: control && control.distance, robustnessHeads },
    ...(detail.heads && {
      heads: { gain, excessGain, specificGain: control && specificGain(error, [control]), influence },
    }),
    ...(detail.explorer && {
      explored: { gain, influentialHeads, attended: attention.map((layer) => mostAttended(layer, measured)) },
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
  const { error, replacement, clean, noisy, damage, traced, surprisal } = measured;
  const { kind, type, label, noisy: word, cleanText, noisyText } = error;
  const fitting = probesOf(probes, [type, label]);
  const probed = probedWordOf(error);
  return {
    ...{ line: plan.line, sentence: plan.ordinal, clean: clean.text, noisy: noisy.text },
    ...{ type: groupsOf(kind, type)[0].name, corpusType: label ?? null, kind, word, cleanText, noisyText },
    ...{ sure: error.isSure, replacement },
    controlText: error.control?.name ?? null,
    tag: clean.tags[error.clean],
    cleanSubwords: clean.wordTokens[error.clean].length,
    noisySubwords: noisy.wordTokens[word].length,
    standardised: repairOf(measured, "standardised", detail),
    published: repairOf(measured, "published", detail),
    probe: fitting?.states.map((one, state) => probeScore(one, wordState(noisy, probed, state))) ?? null,
    calibrated: fitting?.calibration ? calibratedCurve(fitting.calibration, fitting.type, noisy, probed) : null,
    ...(damage && { damage }),
    ...(surprisal && { surprisal }),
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
