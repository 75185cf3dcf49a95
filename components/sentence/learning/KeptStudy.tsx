import { type JSX, useState } from "react";
import { duration } from "../../../lib/base/format.ts";
import { typeTitle } from "../../../lib/noise/error-types.ts";
import { useCatalog } from "../../../lib/site/client/catalog.ts";
import { downloadSize, EVERYDAY, STUDY_SENTENCES } from "../../../lib/site/learning/recipe.ts";
import { forgetStudy, keptPath, studyAddress } from "../../../lib/site/stores/learning/kept.ts";
import {
  isRunning,
  mayFetch,
  needsDownload,
  showFailure,
  studyCorpusOf,
  useLearning,
} from "../../../lib/site/stores/learning/learning.ts";
import { planStudy, startStudy, type StudyPlan } from "../../../lib/site/stores/learning/study.ts";
import type { Runnable } from "../../../lib/site/stores/resolve.ts";

function planText({ seconds, request }: StudyPlan): string {
  const types = new Intl.ListFormat("en-GB").format(request.errors.map((type) => typeTitle(type)));
  return `About ${duration(seconds)} in this browser, for these errors: ${types}.`;
}

/** The study that the browser keeps for the model, and the way to run one. */
export function KeptStudy({ subject, hasProbes }: { subject: Runnable; hasProbes: boolean }): JSX.Element | null {
  const isKept = useCatalog(() => keptPath(subject, "studies") !== undefined);
  const running = useLearning(isRunning);
  const isTiming = useLearning(({ activity }) => activity?.kind === "timing the study");
  const [plan, setPlan] = useState<StudyPlan | null>(null);
  const corpus = studyCorpusOf(subject);
  const canRun = hasProbes && (corpus === EVERYDAY || mayFetch());
  if (!isKept && !canRun) return null;
  const text = corpus === EVERYDAY ? "the everyday sentences" : `${STUDY_SENTENCES} sentences of news`;
  const run = `${isKept ? "Study again" : "Run a study"}${needsDownload(corpus) ? ` (downloads ${downloadSize(corpus)})` : ""}`;

  function goOn(): void {
    if (isTiming) return;
    if (!plan) return void planStudy(subject).then(setPlan);
    startStudy(plan);
    setPlan(null);
  }

  return (
    <section aria-label="Study" className="grid gap-2 ruled">
      <p>
        {isKept ? `This browser keeps a study of ${text}.` : `A study of ${text} shows what is usual for this model.`}{" "}
        It gives the distance chart its grey band for the errors that it covers, unless the site has one.
      </p>
      <div className="flex flex-wrap gap-2">
        {isKept && (
          <a
            className={plan ? "button" : "button button-primary"}
            href={studyAddress(subject)}
            target={running ? "_blank" : undefined}
          >
            Open on the corpus page
          </a>
        )}
        {canRun && (
          <button className={isKept && !plan ? "button" : "button button-primary"} disabled={running} onClick={goOn}>
            {plan ? "Start the study" : run}
          </button>
        )}
        {isKept && (
          <button className="button" disabled={running} onClick={() => void forgetStudy(subject).catch(showFailure)}>
            Remove the study
          </button>
        )}
      </div>
      <p role="status" className="empty:hidden">
        {isTiming ? "Timing a short trial…" : plan && planText(plan)}
      </p>
    </section>
  );
}
