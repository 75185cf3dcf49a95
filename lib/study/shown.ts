import { mapValues } from "../base/arrays.ts";
import type { CausalTest, Outcome } from "./quality-file.ts";
import type { Study, StudyResult } from "./study-file.ts";

/** A study whose usual fields hold the measures that a reader chose, as a `ShownAnalysis` does. */
export interface ShownStudy extends Study {
  published: boolean;
}

/** A study that was made before there was a standardised distance lacks it. */
export function hasStandardised({ results }: Study): boolean {
  return Object.values(results).every(({ standardised }) => standardised);
}

export const LACKS_STANDARDISED =
  "was made before the standardised distance, the comparison with controls and calibrated probes, so it has only the measures as published. Run it again to get them.";

/** Null if it was made before there was a standardised distance. */
function standardisedCausal(test: CausalTest): CausalTest | null {
  if (!test.unmasked.standardisedDistance) return null;
  const show = (outcome: Outcome): Outcome => ({ ...outcome, distance: outcome.standardisedDistance! });
  return {
    ...test,
    unmasked: show(test.unmasked),
    masked: test.masked.map(({ k, against, ...outcomes }) => ({
      k,
      ...mapValues(outcomes, show),
      against: mapValues(against, show),
    })),
  };
}

/** The causal test in the measures asked for, if it has them. It may be older or newer than its study. */
export function showCausal(test: CausalTest, published: boolean): CausalTest & { published: boolean } {
  const standardised = published ? null : standardisedCausal(test);
  return { ...(standardised ?? test), published: !standardised };
}

/** Most controls of a moved word change only later words. A decoder-only model has not seen those, so their distance is 0. */
export function hasUnseenControls({ model }: Study, { kind }: Pick<StudyResult, "kind">): boolean {
  return model.kind === "causal" && kind === "moved";
}

function withSeenControls(result: StudyResult, study: Study): StudyResult {
  return hasUnseenControls(study, result) ? { ...result, control: null, paired: null } : result;
}

const known = [false, true].map(() => new WeakMap<Study, ShownStudy>());

/** As published, whatever is asked, if the study has no more. The same object for the same arguments. */
export function showStudy(study: Study, asPublished: boolean): ShownStudy {
  const published = asPublished || !hasStandardised(study);
  const cache = known[Number(published)];
  if (!cache.has(study)) {
    const results = mapValues(study.results, (result) =>
      withSeenControls(published ? result : { ...result, ...result.standardised }, study),
    );
    const examples = published ? study.examples : mapValues(study.examples, (ranked) => ranked.standardised ?? ranked);
    cache.set(study, { ...study, results, examples, published });
  }
  return cache.get(study)!;
}
