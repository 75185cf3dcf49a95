import { tabulate } from "../base/arrays.ts";
import { row } from "../base/matrix.ts";
import type { Encoded } from "../model/encoding.ts";
import type { Mask } from "../model/mask.ts";
import { classifyError, sureAmong } from "../noise/judge.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { EditedDifference } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import type { ErrorAnalysis, Measures, RepairMeasures } from "./analysis.ts";
import type { ControlWord } from "./controls.ts";
import { attentionByWord } from "./measures/attention.ts";
import { specificGain } from "./measures/controls.ts";
import { type Comparison, measureRepair, type Repair } from "./measures/heads.ts";
import type { Representation } from "./measures/representation.ts";
import { noticedBy, probedWord } from "./noticing.ts";
import { scorePair } from "./probe-scores.ts";
import type { ReadPlace } from "./read-places.ts";

/** Two passes. The noisy one has swept the word of each difference, in order, and has the clean one's tags. */
export interface PairPasses {
  clean: Sentence & Encoded;
  noisy: Sentence & Encoded;
  mask: Mask;
  standardised: Representation;
}

export interface FramedControl extends ControlWord {
  /** The error's clean word, and where that is in the control's sentence. */
  cleanWord: number;
  word: number;
}

interface BothRepairs {
  published: Repair;
  standardised: Repair;
}

export type MeasuredControl = ControlWord & BothRepairs;

function bothRepairs(comparison: Comparison, { mask, standardised }: PairPasses): BothRepairs {
  return { published: measureRepair(comparison, mask), standardised: measureRepair(comparison, mask, standardised) };
}

/** The control's pass has swept its word. */
export function measureControl(pair: PairPasses, control: FramedControl & Encoded): MeasuredControl {
  const { text, typed, cleanWord, word } = control;
  const comparison = { clean: pair.clean, noisy: control, cleanWord, noisyWord: word, swept: 0 };
  return { text, typed, ...bothRepairs(comparison, pair) };
}

/** `places`, `controls` and `seen` are by difference. Only the controls that are `seen` count in the specific gain. */
export function measurePair(
  pair: PairPasses,
  differences: readonly EditedDifference[],
  places: readonly ReadPlace[],
  controls: readonly MeasuredControl[][],
  seen: readonly boolean[][],
  probeSet: ProbeSet,
): Measures {
  const { clean, noisy } = pair;
  const scores = scorePair(probeSet, pair);
  const sure = sureAmong(clean, noisy, differences);

  const errors = differences.map((difference, swept): ErrorAnalysis => {
    const { kind, cleanText, noisyText, span, edit } = difference;
    const { clean: cleanWord, noisy: word, after } = places[swept];
    const repairs = bothRepairs({ clean, noisy, cleanWord, noisyWord: word, swept }, pair);
    const headAttention = noisy.sweeps.map((sweeps) => {
      const { attention } = sweeps[swept];
      return tabulate(attention.rows, (head) => attentionByWord(row(attention, head), noisy));
    });
    function measuresOf(form: keyof BothRepairs): RepairMeasures {
      const repair = repairs[form];
      const ofControls = controls[swept].filter((_, index) => seen[swept][index]).map((control) => control[form]);
      return {
        ...repair,
        specificGain: ofControls.length > 0 ? specificGain(repair, ofControls) : null,
        attention: repair.robustnessHeads.map((head, layer) => (head ? headAttention[layer][head - 1].words : null)),
      };
    }
    const place = { kind, cleanWord, probedWord: after > 0 ? word : probedWord(difference, scores) };
    return {
      word,
      after,
      ...place,
      span,
      type: kind === "moved" ? "order" : classifyError(clean, edit),
      cleanText,
      noisyText,
      mayBeGrammatical: !sure[swept],
      noticed: noticedBy(scores, place),
      ...measuresOf("published"),
      standardised: measuresOf("standardised"),
      controls: controls[swept].map(({ text, typed, published, standardised }) => ({
        text,
        typed,
        distance: standardised.distance,
        published: published.distance,
      })),
      headAttention,
    };
  });
  return { ...scores, errors };
}
