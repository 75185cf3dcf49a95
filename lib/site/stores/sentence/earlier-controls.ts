import { formatMask } from "../../../model/mask.ts";
import type { Analysis, AnalysisRequest, ErrorAnalysis } from "../../../sentence/analysis.ts";

// The controls are over half of an analysis. So the charts first follow the error word, while the controls stay as they
// were, and those move a moment later.

/** Otherwise the Worker still has their passes. */
export function needsNewControls(before: Analysis, { clean, mask = [], ablation }: AnalysisRequest): boolean {
  return (
    before.errors.some(({ controls }) => controls.length > 0) &&
    (before.clean !== clean || formatMask(before.mask) !== formatMask(mask) || before.ablation !== ablation)
  );
}

/** An analysis that was made without controls, with the earlier one's. Null unless those are of the same model and error. */
export function withControlsOf(before: Analysis, analysis: Analysis, followed: number): Analysis | null {
  const place = Math.min(followed, analysis.errors.length - 1);
  const [old, error] = [before.errors[place], analysis.errors[place]];
  const identity = ({ model }: Analysis, { cleanText, noisyText, after }: ErrorAnalysis): string =>
    JSON.stringify([model, cleanText, noisyText, after]);
  if (!old?.controls.length || identity(before, old) !== identity(analysis, error)) return null;
  const standardised = { ...error.standardised, specificGain: old.standardised.specificGain };
  const { unmasked } = analysis;
  const { controls } = (before.unmasked ?? before).errors[place];
  return {
    ...analysis,
    unmasked: unmasked && { ...unmasked, errors: unmasked.errors.with(place, { ...unmasked.errors[place], controls }) },
    errors: analysis.errors.with(place, {
      ...error,
      controls: old.controls,
      specificGain: old.specificGain,
      standardised,
    }),
  };
}
