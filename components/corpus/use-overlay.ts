import { useMemo } from "react";
import type { Overlay } from "../../lib/figures/study-curves.ts";
import { OUR_GROUPS, resultOf } from "../../lib/study/groups.ts";
import { PAPER_RUNS } from "../../lib/paper/curves.ts";
import { useCorpus } from "../../lib/state/corpus.ts";
import { useStudies } from "../../lib/state/studies.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** What the charts draw, every group that can be chosen, and every study that is ticked. The user's own studies come first. */
export function useOverlay(): { overlay: Overlay | null; groups: string[]; shown: Study[] } {
  const { view, siteStudies, ownStudies } = useCorpus();
  const loaded = useStudies();
  const { studies: ids, paper, group: wanted } = view;
  return useMemo(() => {
    const shown = [
      ...ownStudies.flatMap(({ study, shown }) => (shown ? [study] : [])),
      ...(ids ?? []).flatMap((id) => loaded[siteStudies.find((site) => site.id === id)!.path] ?? []),
    ];
    const found = shown.flatMap(({ results }) => Object.keys(results));
    const groups = [...new Set([...OUR_GROUPS.filter((group) => found.includes(group)), ...found])];
    if (groups.length === 0) return { overlay: null, groups, shown };
    const group = wanted !== undefined && groups.includes(wanted) ? wanted : groups[0];
    const studies = shown.filter((study) => resultOf(study, group));
    return { overlay: { studies, group, paper: PAPER_RUNS.filter(({ id }) => paper?.includes(id)) }, groups, shown };
  }, [ownStudies, siteStudies, loaded, ids, paper, wanted]);
}
