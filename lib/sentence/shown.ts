import type { Analysis, ErrorAnalysis, Measures } from "./analysis.ts";
import { bestScores, noticedAsPublished } from "./noticing.ts";

/**
 * An analysis in which the usual fields hold the measures that a reader chose: standardised distances and calibrated
 * scores, or those of the paper. Charts and readings take this, and so need not know of both.
 */
export interface ShownAnalysis extends Analysis {
  published: boolean;
}

function shownMeasures(measures: Measures, published: boolean): Measures {
  const show = (error: ErrorAnalysis): ErrorAnalysis =>
    published
      ? {
          ...error,
          noticed: noticedAsPublished(measures, error),
          controls: error.controls.map((control) => ({ ...control, distance: control.published })),
        }
      : { ...error, ...error.standardised };
  return { ...measures, ...(!published && bestScores(measures)), errors: measures.errors.map(show) };
}

const known = [false, true].map(() => new WeakMap<Analysis, ShownAnalysis>());

/** The same object for the same arguments, so that a page redraws only what changed. */
export function showAnalysis(analysis: Analysis, published: boolean): ShownAnalysis {
  const cache = known[Number(published)];
  if (!cache.has(analysis)) {
    const unmasked = analysis.unmasked && shownMeasures(analysis.unmasked, published);
    cache.set(analysis, { ...analysis, ...shownMeasures(analysis, published), unmasked, published });
  }
  return cache.get(analysis)!;
}
