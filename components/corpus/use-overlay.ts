import { useMemo } from "react";
import { splitVariantId, variantId } from "../../lib/model/pack/variant.ts";
import { PAPER_RUNS } from "../../lib/paper/curves.ts";
import { nearestRun } from "../../lib/paper/run-name.ts";
import { noiseOf, type Pair } from "../../lib/sentence/figures/variants.ts";
import { useStudies } from "../../lib/site/client/studies.ts";
import type { VariantChoice } from "../../lib/site/links/sentence-link.ts";
import { tickedPaths, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { namedStudy, ownStudies } from "../../lib/site/stores/own-work.ts";
import { type Overlay, paperVariant } from "../../lib/study/figures/overlay.ts";
import { OUR_GROUPS, resultOf } from "../../lib/study/groups.ts";
import { haveSameSentences } from "../../lib/study/same-sentences.ts";
import { hasStandardised, type ShownStudy, showStudy } from "../../lib/study/shown.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The first study and its twin, if they are of the two variants: the same sentences, model and languages. */
function findPair(studies: readonly ShownStudy[], { variant, compare }: VariantChoice): Pair<ShownStudy> | undefined {
  const [first] = studies;
  const { model } = first;
  const [chosen, compared] = [variant, compare].map((name) =>
    studies.find(
      (study) =>
        study.model.id === variantId(splitVariantId(model.id).model, name) &&
        haveSameSentences(study, first) &&
        (["source", "target", "layers", "heads"] as const).every((key) => study.model[key] === model[key]),
    ),
  );
  return compare && chosen && compared ? [chosen, compared] : undefined;
}

interface Shown {
  /** What the charts draw. */
  overlay: Overlay | null;
  /** Every group that can be chosen. */
  groups: string[];
  /** Every study that is ticked, the user's own first. */
  shown: ShownStudy[];
  own: ShownStudy[];
  /** The first of `shown`, as it is stored. */
  first?: Study;
}

export function useOverlay(): Shown {
  const { view, siteStudies } = useCorpus();
  const kept = ownStudies.use(({ items }) => items);
  const loaded = useStudies();
  return useMemo(() => {
    const stored = (view.own ?? []).flatMap((id) => kept.find((item) => item.id === id) ?? []).map(namedStudy);
    const ticked = [...stored, ...tickedPaths(view, siteStudies).flatMap((path) => loaded[path] ?? [])];
    // Curves of two kinds of distance must not share a chart, so one study that has only the paper's decides for all.
    const published = view.published || !ticked.every(hasStandardised);
    const shown = ticked.map((study) => showStudy(study, published));
    const own = shown.slice(0, stored.length);
    const found = shown.flatMap(({ results }) => Object.keys(results));
    const groups = [...new Set([...OUR_GROUPS.filter((group) => found.includes(group)), ...found])];
    if (groups.length === 0) return { overlay: null, groups, shown, own, first: ticked[0] };
    // Unless the user has chosen one, it is a group of the first study, which the readings are of.
    const usual = [noiseOf(view.variant), noiseOf(view.compare), ...groups].find(
      (name) => name !== undefined && resultOf(shown[0], name),
    );
    const group = groups.find((name) => name === view.group) ?? usual ?? groups[0];
    const withGroup = shown.filter((study) => resultOf(study, group));
    const pair = findPair(withGroup, view);
    const paper =
      view.paper ?? pair?.map(({ model }) => nearestRun(PAPER_RUNS, model, paperVariant(model.id, group))?.id);
    const studies = [...new Set([...(pair ?? []), ...withGroup])];
    return {
      overlay: { studies, group, pair, paper: PAPER_RUNS.filter(({ id }) => paper?.includes(id)) },
      groups,
      shown,
      own,
      first: ticked[0],
    };
  }, [kept, siteStudies, loaded, view]);
}
