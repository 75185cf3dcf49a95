import { useEffect, useMemo } from "react";
import type { Subject } from "../../lib/figures/sentence.ts";
import { DEFAULT_NAME, forDirection } from "../../lib/pack/catalog.ts";
import { selectedError } from "../../lib/state/sentence-actions.ts";
import { useSentence } from "../../lib/state/sentence.ts";
import { loadStudy, useStudies } from "../../lib/state/studies.ts";
import type { Study } from "../../lib/study/study-file.ts";

/** The error word that the charts follow. */
export function useSubject(): Subject | null {
  const analysis = useSentence((state) => state.analysis);
  const position = useSentence(({ view }) => view.error);
  return useMemo(() => {
    const { error, unmasked } = analysis ? selectedError(analysis, position) : {};
    return analysis && error ? { analysis, error, unmasked } : null;
  }, [analysis, position]);
}

/** The model's own study, if it has one with errors of the subject's type. */
export function useCorpusFor(subject: Subject | null): { study: Study; group: string } | null {
  const path = useSentence(
    ({ resolved }) =>
      resolved && forDirection(resolved.entry.studies, resolved.setup).find(({ name }) => name === DEFAULT_NAME)?.path,
  );
  useEffect(() => void (path && loadStudy(path)), [path]);
  const study = useStudies((studies) => (path ? studies[path] : undefined));
  const group = subject?.error.kind === "replaced" ? subject.error.type : undefined;
  const fits = study && group && study.results[group] && study.model.id === subject?.analysis.model.id;
  return useMemo(() => (fits ? { study, group } : null), [fits, study, group]);
}
