import type { Analysis, ErrorAnalysis, Measures } from "./analysis.ts";
import { isSeen } from "./measures/controls.ts";
import { bestScores, noticedAsPublished } from "./noticing.ts";

/**
 * An analysis in which the usual fields hold the measures that a reader chose: standardised distances and calibrated
 * scores, or those of the paper. Charts and readings take this, and so need not know of both.
 */
export interface ShownAnalysis extends Analysis {
  published: boolean;
}

/** The `unmasked` error tells which they are, since a mask moves the word by itself. */
function withSeenControls(error: ErrorAnalysis, unmasked: ErrorAnalysis): ErrorAnalysis {
  const controls = error.controls.filter((_, index) => isSeen(unmasked.controls[index].distance));
  return { ...error, controls };
}

function shownMeasures(measures: Measures, analysis: Analysis, published: boolean): Measures {
  const show = (error: ErrorAnalysis): ErrorAnalysis =>
    published
      ? {
          ...error,
          noticed: noticedAsPublished(measures, error),
          controls: error.controls.map((control) => ({ ...control, distance: control.published })),
        }
      : { ...error, ...error.standardised };
  const unmasked = analysis.unmasked ?? analysis;
  const errors = measures.errors
    .map(show)
    .map((error, index) =>
      analysis.model.kind === "causal" ? withSeenControls(error, unmasked.errors[index]) : error,
    );
  return { ...measures, ...(!published && bestScores(measures)), errors };
}

const known = [false, true].map(() => new WeakMap<Analysis, ShownAnalysis>());

/** The same object for the same arguments, so that a page redraws only what changed. */
export function showAnalysis(analysis: Analysis, published: boolean): ShownAnalysis {
  const cache = known[Number(published)];
  if (!cache.has(analysis)) {
    const unmasked = analysis.unmasked && shownMeasures(analysis.unmasked, analysis, published);
    cache.set(analysis, { ...analysis, ...shownMeasures(analysis, analysis, published), unmasked, published });
  }
  return cache.get(analysis)!;
}
