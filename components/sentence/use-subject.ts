import { useMemo } from "react";
import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import type { Subject } from "../../lib/sentence/figures/sentence.ts";
import type { Pair } from "../../lib/sentence/figures/variants.ts";
import { isSameModel } from "../../lib/sentence/same-model.ts";
import { IN_BROWSER } from "../../lib/site/learning/kept-name.ts";
import { selectedError } from "../../lib/site/stores/sentence/actions.ts";
import { shownAnalysis, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { type ShownStudy, showStudy } from "../../lib/study/shown.ts";
import { EVERYDAY_STUDY } from "../../lib/study/study-file.ts";
import { useSiteStudy } from "../shell/use-site-study.ts";

function useSubjectOf(which: "analysis" | "compared"): Subject | null {
  const analysis = useSentence((state) => shownAnalysis(state, which));
  const position = useSentence(({ view }) => view.error);
  return useMemo(() => {
    const { error, unmasked } = analysis ? selectedError(analysis, position) : {};
    return analysis && error ? { analysis, error, unmasked } : null;
  }, [analysis, position]);
}

/** The error word that the charts follow. */
export function useSubject(): Subject | null {
  return useSubjectOf("analysis");
}

/** The same word in both variants, while two are compared. */
export function usePair(): Pair<Subject> | null {
  const [chosen, compared] = [useSubject(), useSubjectOf("compared")];
  return useMemo(() => chosen && compared && [chosen, compared], [chosen, compared]);
}

/** The variant's own study, if it has one with errors of the subject's type, in the same distance. */
export function useCorpusFor(subject: Subject | null | undefined): { study: ShownStudy; group: string } | null {
  const model = subject?.analysis.model;
  const error = subject?.error;
  // A study is read at the errors themselves, so it says nothing of a later word.
  const group = error && !error.after && (error.kind === "replaced" || error.type !== "other") ? error.type : undefined;
  const usual = useSiteStudy(model, DEFAULT_NAME, EVERYDAY_STUDY, IN_BROWSER);
  const everyday = useSiteStudy(
    usual && group && !usual.results[group] ? model : undefined,
    EVERYDAY_STUDY,
    IN_BROWSER,
  );
  const stored = everyday ?? usual;
  const published = subject?.analysis.published ?? false;
  const study = stored && showStudy(stored, published);
  const fits =
    study && group && study.results[group] && isSameModel(study.model, model!) && study.published === published;
  return useMemo(() => (fits ? { study, group } : null), [fits, study, group]);
}
