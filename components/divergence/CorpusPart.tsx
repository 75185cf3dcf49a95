import { type JSX, useEffect, useMemo, useRef } from "react";
import { counted } from "../../lib/base/format.ts";
import type { Survey } from "../../lib/divergence/filter/survey.ts";
import type { Kept } from "../../lib/site/client/kept-format.ts";
import { SIDE_ROLES } from "../../lib/site/stores/column-roles.ts";
import { showOwn, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { showSurvey, stopSurvey, surveyIntake, useSurvey } from "../../lib/site/stores/divergence/survey.ts";
import { numbered, type OwnSurvey, ownSurveys } from "../../lib/site/stores/own-work.ts";
import { FileButton } from "../controls/Files.tsx";
import { KeptList, type Row } from "../own/KeptList.tsx";
import { Refusals } from "../own/Refusals.tsx";
import { WhatWasRead } from "../own/WhatWasRead.tsx";
import { SurveyView } from "./SurveyView.tsx";

function rowOf({ work: { survey }, copy }: Kept<OwnSurvey>): Row {
  const { name, total } = survey;
  const done = survey.rows.length;
  return {
    name: `${numbered(name, copy)}${done < total ? " (partial)" : ""}`,
    detail: `${done < total ? `${done.toLocaleString("en")} of ` : ""}${counted(total, "pair")}`,
  };
}

function Tagging({ survey: { rows, total } }: { survey: Survey }): JSX.Element {
  const done = rows.length;
  return (
    <>
      <p className="font-serif text-[15px] tabular-nums">
        Tagged {done.toLocaleString("en")} of {counted(total, "pair")}
      </p>
      <progress aria-label="Tagging" value={done} max={total} className="meter grow" />
      <button className="button" onClick={stopSurvey}>
        Stop
      </button>
    </>
  );
}

interface Props {
  /** A file is being dragged over the page. */
  over: boolean;
  onFiles(files: File[]): void;
}

function DropZone({ over, onFiles }: Props): JSX.Element {
  const { running, opening } = useSurvey();
  const kept = ownSurveys.use(({ items }) => items);
  const survey = kept.find(({ id }) => id === running)?.work.survey;
  const small = surveyIntake.use(({ drop }) => drop !== null) || kept.length > 0;
  return (
    <div
      className={`flex flex-wrap items-center justify-center gap-x-5 gap-y-2.5 rounded-lg border border-dashed px-4 py-3 ${small ? "" : "min-h-44 flex-col text-center"} ${over ? "border-noisy bg-panel" : "border-muted"}`}
    >
      {opening || (running && !survey) ? (
        <p className="py-0.5 font-serif text-[15px]">Reading the corpus…</p>
      ) : survey ? (
        <Tagging survey={survey} />
      ) : (
        <>
          <p className={`font-serif text-[15px] leading-snug ${small ? "min-w-60 flex-1" : "max-w-xl"}`}>
            <b className="font-semibold">Drop a corpus</b> to see every pair’s score, and to filter it: a table of
            English and French (TSV, CSV, Excel, JSON Lines, TMX), two files that match line for line, or the tags that{" "}
            <code>errata diverge tag</code> wrote. Nothing is uploaded.
          </p>
          <FileButton onFiles={onFiles} />
        </>
      )}
    </div>
  );
}

export function CorpusPart(props: Props): JSX.Element {
  const working = useSurvey(({ running, opening }) => running ?? opening);
  const { refusals } = surveyIntake.use();
  const own = useDivergence(({ view }) => view.own);
  const shown = ownSurveys.use(({ items }) => items.find(({ id }) => own?.includes(id)));
  const survey = useMemo(
    () => shown && { ...shown.work.survey, name: numbered(shown.work.survey.name, shown.copy) },
    [shown],
  );
  const ref = useRef<HTMLElement>(null);
  // A file may be dropped anywhere, so the page moves to it: again with its first scores, which make the page longer.
  const stage = working && `${working} ${working === shown?.id}`;
  useEffect(() => void (stage && ref.current!.scrollIntoView()), [stage]);
  return (
    <section ref={ref} aria-labelledby="corpus" className="chrome grid grid-cols-1 gap-3 ruled pb-8">
      <h2 id="corpus" className="heading">
        <span className="step-number">3</span>What is in your corpus?
      </h2>
      <div className="grid grid-cols-1 gap-x-9 gap-y-3 lg:has-[>section]:grid-cols-[2fr_3fr] lg:[&>section]:order-first">
        <DropZone {...props} />
        <KeptList
          title="Your tagged corpora"
          shelf={ownSurveys}
          rowOf={rowOf}
          shown={own}
          running={working ? [working] : []}
          advice="Download its tags to keep them."
          onShow={showSurvey}
          onHide={(id) => showOwn([], [id])}
        />
      </div>
      <Refusals refusals={refusals} />
      <WhatWasRead intake={surveyIntake} roles={SIDE_ROLES} shown={shown && { id: shown.id, read: shown.work.read }} />
      {survey && <SurveyView key={shown?.id} survey={survey} />}
    </section>
  );
}
