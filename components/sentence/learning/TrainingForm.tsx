import type { JSX } from "react";
import { counted, duration, megabytes } from "../../../lib/base/format.ts";
import { publicCorpus } from "../../../lib/corpus/public.ts";
import { ERROR_TYPES, typeTitle } from "../../../lib/noise/error-types.ts";
import { downloadSize, EVERYDAY, LIMITS } from "../../../lib/site/learning/recipe.ts";
import { STUDY_ROLES } from "../../../lib/site/stores/column-roles.ts";
import { learner } from "../../../lib/site/stores/learning/learner.ts";
import {
  chooseText,
  corporaFor,
  corpusIntake,
  needsDownload,
  OWN_CORPUS,
  planOf,
  prepare,
  secondsOf,
  startTraining,
  takeFiles,
  toggleType,
  useLearning,
} from "../../../lib/site/stores/learning/learning.ts";
import type { Runnable } from "../../../lib/site/stores/resolve.ts";
import { Select } from "../../controls/Choices.tsx";
import { FileButton } from "../../controls/Files.tsx";
import { Check } from "../../corpus/Check.tsx";
import { WhatWasRead } from "../../own/WhatWasRead.tsx";

/** As in "News, 1.5 MB". */
function corpusTitle(name: string): string {
  if (name === OWN_CORPUS) return "A file of your own";
  if (name === EVERYDAY) return "Everyday sentences, from this site";
  return `${/^[^,]+?(?=,| with )/.exec(publicCorpus(name)!.description)![0]}, ${downloadSize(name)}`;
}

function About({ corpus }: { corpus: string }): JSX.Element {
  return (
    <p className="text-xs text-muted">
      {corpus === OWN_CORPUS
        ? "Drop correct sentences, one a line, or pairs in any format of the corpus page. About 1,500 do well."
        : corpus === EVERYDAY
          ? "Only 320 short sentences, of which a fifth are held back to check the probes. They show how training works, and are enough for “As published”."
          : `${publicCorpus(corpus)!.credit}. It comes from GitHub, and only when you ask.`}
    </p>
  );
}

/** From 256 sentences, t5-small's calibrated probes find under a tenth of the errors. */
const ENOUGH_SENTENCES = 800;

function Warnings(): JSX.Element[] {
  const { types, estimates, ready } = useLearning();
  const count = ready?.sentences.train ?? Infinity;
  const few = `From only ${counted(count, "training sentence")}, calibrated probes miss most errors, so their silence will say little about the model.`;
  const leftOut = types.flatMap((type) => {
    const { problem } = estimates[type] ?? {};
    return problem ? [`Left out: ${problem.message}`] : [];
  });
  return [...(count < ENOUGH_SENTENCES ? [few] : []), ...new Set(leftOut)].map((text) => <li key={text}>{text}</li>);
}

function Start(): JSX.Element | null {
  const state = useLearning();
  const { corpus, types, activity, ready } = state;
  const isLoading = learner.useStatus(({ phase }) => phase === "loading");
  const canRead = corpusIntake.use(({ drop }) => corpus !== OWN_CORPUS || Boolean(drop?.read));
  const plan = planOf(state);
  const row = (status: string, label?: string, run?: () => void): JSX.Element => (
    <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-2">
      {label && (
        <button className="button button-primary" onClick={run}>
          {label}
        </button>
      )}
      <p role="status" className="min-w-48 flex-1">
        {status}
      </p>
    </div>
  );
  if (activity?.kind === "fetching") return row("Downloading the text…");
  if (activity?.kind === "timing the study") return null;
  if (activity) return row(isLoading ? "Loading the model…" : "Timing a short trial…");
  if (types.length === 0) return row("Choose the errors to train probes for.");
  if (!plan) {
    const label = needsDownload(corpus) ? `Download ${downloadSize(corpus)}` : "Measure the time";
    return canRead ? row("A short trial then shows how long training will take.", label, prepare) : null;
  }
  if (plan.length === 0) return null;
  const storage = Math.max(1e6, ...plan.map(([, { bytes }]) => bytes));
  const { train, development, test } = ready!.sentences;
  return row(
    `About ${duration(secondsOf(plan))} in this browser, on ${counted(train, "sentence")}, with ${(development + test).toLocaleString("en")} more to check the probes. It borrows ${megabytes(storage)} MB of storage meanwhile.`,
    "Start training",
    startTraining,
  );
}

export function TrainingForm({ subject }: { subject: Runnable }): JSX.Element {
  const { corpus, limit, types } = useLearning();
  return (
    <>
      <div className="grid grid-cols-1 gap-1.5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <Select
            label="Text"
            value={corpus}
            options={corporaFor(subject).map((name) => [name, corpusTitle(name)])}
            onChange={(name) => chooseText({ corpus: name })}
          />
          {corpus !== EVERYDAY && (
            <Select
              label="Train on at most"
              value={String(limit)}
              options={LIMITS.map((count) => [String(count), counted(count, "sentence")])}
              onChange={(count) => chooseText({ limit: Number(count) })}
            />
          )}
          {corpus === OWN_CORPUS && <FileButton onFiles={(files) => void takeFiles(files)} />}
        </div>
        <About corpus={corpus} />
        {corpus === OWN_CORPUS && <WhatWasRead intake={corpusIntake} roles={STUDY_ROLES} />}
      </div>
      <fieldset className="min-w-0">
        <legend className="text-xs text-muted">Errors</legend>
        <div className="grid grid-cols-2 gap-x-4 sm:grid-cols-3">
          {ERROR_TYPES.map((type) => (
            <Check key={type} on={types.includes(type)} onChange={() => toggleType(type)}>
              {typeTitle(type)}
            </Check>
          ))}
        </div>
      </fieldset>
      <ul className="grid gap-1 rounded-r border-l-[3px] border-noisy bg-panel px-3 py-1.5 [overflow-wrap:anywhere] empty:hidden">
        <Warnings />
      </ul>
      <Start />
    </>
  );
}
