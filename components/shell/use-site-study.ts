import { useEffect } from "react";
import { forTask } from "../../lib/model/task.ts";
import type { ModelSummary } from "../../lib/sentence/analysis.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { loadStudy, useStudies } from "../../lib/site/client/studies.ts";
import { siteTwinOf } from "../../lib/site/hub/held.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The site's study for a model and its languages, once it has been fetched: the first of these names that it has. */
export function useSiteStudy(model: ModelSummary | undefined, ...names: string[]): Study | undefined {
  const path = useCatalog(({ catalog }) => {
    const entry = catalog?.models.find(({ id }) => id === model?.id);
    const other = entry ? siteTwinOf(catalog!, entry) : catalog?.available.find(({ id }) => id === model?.id);
    const studies = model && [...(entry?.studies ?? []), ...(other?.studies ?? [])];
    const own = studies ? forTask(studies, model!) : [];
    return names.flatMap((name) => own.find((study) => study.name === name) ?? [])[0]?.path;
  });
  useEffect(() => void (path && loadStudy(path)), [path]);
  return useStudies((studies) => (path ? studies[path] : undefined));
}
