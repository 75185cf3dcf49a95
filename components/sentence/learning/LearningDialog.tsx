import { type JSX, useEffect } from "react";
import { duration } from "../../../lib/base/format.ts";
import { taskPhrase } from "../../../lib/model/task.ts";
import { typeTitle } from "../../../lib/noise/error-types.ts";
import { useCatalog } from "../../../lib/site/client/catalog.ts";
import { keptPath, typeOnPage } from "../../../lib/site/stores/learning/kept.ts";
import {
  closeLearning,
  corpusIntake,
  isRunning,
  learnFor,
  stopLearning,
  takeFiles,
  useLearning,
} from "../../../lib/site/stores/learning/learning.ts";
import { useLearningStatus } from "../../../lib/site/stores/learning/status.ts";
import type { Runnable } from "../../../lib/site/stores/resolve.ts";
import { useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { Dialog } from "../../controls/Dialog.tsx";
import { Refusals } from "../../own/Refusals.tsx";
import { Notice } from "../../shell/Notices.tsx";
import { KeptProbes, saveProbes } from "./KeptProbes.tsx";
import { TrainingForm } from "./TrainingForm.tsx";

function Running(): JSX.Element {
  const activity = useLearning((state) => state.activity);
  const share = useLearningStatus(({ running }) => running?.share ?? 0);
  const training = activity?.kind === "training" ? activity : undefined;
  const later = training?.left.map((type) => typeTitle(type)).join(", ");
  return (
    <div className="grid gap-2 rounded-lg bg-panel p-4">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span role="status">
          {training ? `Training the ${typeTitle(training.type)} probes${later && `, and then: ${later}`}` : "Studying"}…
        </span>
        <span className="text-muted tabular-nums">
          {activity && "secondsLeft" in activity && `about ${duration(activity.secondsLeft)} left`}
        </span>
      </p>
      <div className="flex items-center gap-3">
        <progress aria-label={training ? "Training" : "Study"} value={share} className="meter grow" />
        <button className="button" onClick={stopLearning}>
          Stop
        </button>
      </div>
      <p className="text-xs text-muted">
        You can close this and go on with your sentences, but stay on this page.
        {training && " Each error type is kept as soon as it is done."}
      </p>
    </div>
  );
}

function Failure(): JSX.Element {
  const failure = useLearning((state) => state.failure);
  const unkept = useLearning((state) => state.unkept);
  const refusals = corpusIntake.use((state) => state.refusals);
  const download = unkept && (
    <button
      className="button button-primary"
      onClick={() => {
        saveProbes(unkept);
        useLearning.setState({ unkept: null, failure: null });
      }}
    >
      Download
    </button>
  );
  return (
    <div className="*:last:mb-0 empty:hidden">
      {(failure || unkept) && (
        <Notice action={download}>{failure ?? "The browser did not keep some probes, so download them now."}</Notice>
      )}
      <Refusals refusals={refusals} />
    </div>
  );
}

/** Turns the dialog to the page's model and error, and then takes what was dropped. */
async function followPage(): Promise<void> {
  const { waiting } = useLearningStatus.getState();
  if (waiting.length > 0) useLearningStatus.setState({ waiting: [] });
  await learnFor(useSentence.getState().resolved!, typeOnPage());
  if (waiting.length > 0) await takeFiles(waiting);
}

export function LearningDialog(): JSX.Element {
  const hasModel = useSentence(({ resolved }) => resolved !== null && !resolved.awaited);
  const waiting = useLearningStatus((status) => status.waiting);
  const subject = useLearning((state) => state.subject);
  const running = useLearning(isRunning);
  const hasProbes = useCatalog(() => subject !== null && keptPath(subject, "probes") !== undefined);
  const work = (of: Runnable): JSX.Element => (
    <>
      {running ? <Running /> : <TrainingForm subject={of} />}
      <Failure />
    </>
  );
  useEffect(() => void (hasModel && followPage()), [hasModel, waiting]);
  return (
    <Dialog title="Train probes" onClose={closeLearning}>
      <div className="grid w-[36rem] max-w-full grid-cols-1 gap-4 text-left">
        {subject && (hasModel || running) ? (
          <>
            <p className="font-serif text-[17px] leading-snug [overflow-wrap:anywhere]">
              Probes learn, at each layer of {subject.pack.model} ({taskPhrase(subject.setup)}), to tell a wrong word
              from a right one. They are trained and kept in this browser, and no text is uploaded.
            </p>
            {(running || !hasProbes) && work(subject)}
            <KeptProbes subject={subject} />
            {!running && hasProbes && (
              <>
                <h3 className="ruled font-serif text-base font-semibold">Train more</h3>
                {work(subject)}
              </>
            )}
          </>
        ) : (
          <p>Probes belong to a model, and the page has none yet.</p>
        )}
      </div>
    </Dialog>
  );
}
