import { useEffect } from "react";
import { forTask } from "../../lib/model/task.ts";
import type { ModelSummary } from "../../lib/sentence/analysis.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { loadStudy, useStudies } from "../../lib/site/client/studies.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The site's study of this name for a model and its languages, once it has been fetched. */
export function useSiteStudy(model: ModelSummary | undefined, name: string): Study | undefined {
  const path = useCatalog(({ catalog }) => {
    const studies = catalog?.models.find(({ id }) => id === model?.id)?.studies;
    return studies && forTask(studies, model!).find((study) => study.name === name)?.path;
  });
  useEffect(() => void (path && loadStudy(path)), [path]);
  return useStudies((studies) => (path ? studies[path] : undefined));
}
