import { useMemo } from "react";
import type { Overlay } from "../../lib/figures/study-overlay.ts";
import { noiseOf, type Pair } from "../../lib/figures/variants.ts";
import { splitVariantId, variantId } from "../../lib/pack/variant.ts";
import { PAPER_RUNS } from "../../lib/paper/curves.ts";
import { nearestRun, paperVariant } from "../../lib/paper/run-name.ts";
import { tickedPaths, useCorpus } from "../../lib/state/corpus.ts";
import type { VariantChoice } from "../../lib/state/sentence-link.ts";
import { useStudies } from "../../lib/state/studies.ts";
import { OUR_GROUPS, resultOf } from "../../lib/study/groups.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The first study and its twin, if they are of the two variants: the same corpus, model and languages. */
function findPair(studies: readonly Study[], { variant, compare }: VariantChoice): Pair<Study> | undefined {
  const [{ model, corpus }] = studies;
  const [chosen, compared] = [variant, compare].map((name) =>
    studies.find(
      (study) =>
        study.model.id === variantId(splitVariantId(model.id).model, name) &&
        study.corpus.name === corpus.name &&
        (["source", "target", "layers", "heads"] as const).every((key) => study.model[key] === model[key]),
    ),
  );
  return compare && chosen && compared ? [chosen, compared] : undefined;
}

/** What the charts draw, every group that can be chosen, and every study that is ticked. The user's own studies come first. */
export function useOverlay(): { overlay: Overlay | null; groups: string[]; shown: Study[] } {
  const { view, siteStudies, ownStudies } = useCorpus();
  const loaded = useStudies();
  return useMemo(() => {
    const shown = [
      ...ownStudies.flatMap(({ study, shown }) => (shown ? [study] : [])),
      ...tickedPaths(view, siteStudies).flatMap((path) => loaded[path] ?? []),
    ];
    const found = shown.flatMap(({ results }) => Object.keys(results));
    const groups = [...new Set([...OUR_GROUPS.filter((group) => found.includes(group)), ...found])];
    if (groups.length === 0) return { overlay: null, groups, shown };
    const wanted = [view.group, noiseOf(view.variant), noiseOf(view.compare)];
    const group = wanted.find((name) => name !== undefined && groups.includes(name)) ?? groups[0];
    const withGroup = shown.filter((study) => resultOf(study, group));
    const pair = findPair(withGroup, view);
    const paper =
      view.paper ?? pair?.map(({ model }) => nearestRun(PAPER_RUNS, model, paperVariant(model.id, group))?.id);
    const studies = [...new Set([...(pair ?? []), ...withGroup])];
    return {
      overlay: { studies, group, pair, paper: PAPER_RUNS.filter(({ id }) => paper?.includes(id)) },
      groups,
      shown,
    };
  }, [ownStudies, siteStudies, loaded, view]);
}
