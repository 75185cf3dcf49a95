import { useEffect } from "react";
import { forTask } from "../../lib/model/task.ts";
import type { ModelSummary } from "../../lib/sentence/analysis.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { loadStudy, useStudies } from "../../lib/site/client/studies.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The site's study for a model and its languages, once it has been fetched: the first of these names that it has. */
export function useSiteStudy(model: ModelSummary | undefined, ...names: string[]): Study | undefined {
  const path = useCatalog(({ catalog }) => {
    const studies = catalog && [...catalog.models, ...catalog.available].find(({ id }) => id === model?.id)?.studies;
    const own = studies ? forTask(studies, model!) : [];
    return names.flatMap((name) => own.find((study) => study.name === name) ?? [])[0]?.path;
  });
  useEffect(() => void (path && loadStudy(path)), [path]);
  return useStudies((studies) => (path ? studies[path] : undefined));
}
