import { useMemo } from "react";
import { corpusPhrase } from "../../../lib/sentence/figures/axes.ts";
import { useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { useTracing } from "../../../lib/site/stores/sentence/tracing.ts";
import { useTranslations } from "../../../lib/site/stores/sentence/translations.ts";
import { TRACING_STUDY } from "../../../lib/study/tracing/trace-file.ts";
import type { UsualDamage } from "../../../lib/tracing/readings/damage.ts";
import type { PartialTrace, TracedDifference } from "../../../lib/tracing/trace.ts";
import { useSiteStudy } from "../../shell/use-site-study.ts";
import { useSubject } from "../use-subject.ts";

/** The trace, and the error that the charts follow. */
export function useTrace(): { trace: PartialTrace | null; error?: TracedDifference } {
  const trace = useTracing((state) => state.trace);
  const position = useSentence(({ view }) => view.error);
  return { trace, error: trace?.errors[Math.min(position, trace.errors.length) - 1] };
}

/** Whether the table's two translations differ, if they are by a beam search and no mask is on. */
export function useSearchChanges(): boolean | undefined {
  const applies = useSentence(({ view }) => !view.greedy && view.mask.length === 0);
  const [clean, noisy] = useTranslations(({ rows }) => rows);
  const outdated = useTracing((state) => state.outdated);
  return applies && !outdated && clean?.finished && noisy.finished
    ? clean.translation!.text !== noisy.translation!.text
    : undefined;
}

/** What such errors do in the model's traced study. That is of single errors, so a pair with several has none. */
export function useUsualDamage(): UsualDamage | undefined {
  const subject = useSubject();
  const study = useSiteStudy(subject?.analysis.model, TRACING_STUDY);
  const group =
    subject?.analysis.errors.length === 1 && subject.error.kind === "replaced" ? subject.error.type : undefined;
  const traced = group && study?.settings.mask.length === 0 ? study.results[group]?.traced : undefined;
  return useMemo(
    () => traced && { name: corpusPhrase(study!.corpus.name.replace(/\.\w+$/, "")), quantiles: traced.quantiles },
    [traced, study],
  );
}
