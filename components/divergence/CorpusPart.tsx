import { type JSX, useEffect, useRef } from "react";
import type { Survey } from "../../lib/divergence/survey.ts";
import { SPREAD_TITLE, spreadFigure } from "../../lib/figures/divergence-spread.ts";
import { counted } from "../../lib/format.ts";
import { SIDE_ROLES } from "../../lib/state/column-roles.ts";
import { showSurvey, stopSurvey, surveyIntake, useSurvey } from "../../lib/state/divergence-survey.ts";
import { showOwn, useDivergence } from "../../lib/state/divergence.ts";
import type { Kept } from "../../lib/state/kept-format.ts";
import { numbered, type OwnSurvey, ownSurveys } from "../../lib/state/own-work.ts";
import { FileButton } from "../controls/Files.tsx";
import { Panel } from "../figure/Panel.tsx";
import { KeptList, type Row } from "../own/KeptList.tsx";
import { Refusals } from "../own/Refusals.tsx";
import { WhatWasRead } from "../own/WhatWasRead.tsx";
import { MostDivergent } from "./MostDivergent.tsx";

function rowOf({ work: { survey }, copy }: Kept<OwnSurvey>): Row {
  const { name, total, scored, faultCount } = survey;
  const done = scored + faultCount;
  return {
    name: `${numbered(name, copy)}${done < total ? " (partial)" : ""}`,
    detail: `${done < total ? `${done.toLocaleString("en")} of ` : ""}${counted(total, "pair")}`,
  };
}

function Tagging({ survey: { scored, faultCount, total } }: { survey: Survey }): JSX.Element {
  const done = scored + faultCount;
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
  const { running } = useSurvey();
  const kept = ownSurveys.use(({ items }) => items);
  const survey = kept.find(({ id }) => id === running)?.work.survey;
  const small = surveyIntake.use(({ drop }) => drop !== null) || kept.length > 0;
  return (
    <div
      className={`flex flex-wrap items-center justify-center gap-x-5 gap-y-2.5 rounded-lg border border-dashed px-4 py-3 ${small ? "" : "min-h-44 flex-col text-center"} ${over ? "border-noisy bg-panel" : "border-muted"}`}
    >
      {running && !survey ? (
        <p className="py-0.5 font-serif text-[15px]">Reading the corpus…</p>
      ) : survey ? (
        <Tagging survey={survey} />
      ) : (
        <>
          <p className={`font-serif text-[15px] leading-snug ${small ? "min-w-60 flex-1" : "max-w-xl"}`}>
            <b className="font-semibold">Drop a corpus</b> to see the spread of its scores and its most divergent pairs:
            a table of English and French (TSV, CSV, Excel, JSON Lines, TMX), or two files that match line for line.
            Nothing is uploaded.
          </p>
          <FileButton onFiles={onFiles} />
        </>
      )}
    </div>
  );
}

function Faults({ survey: { faultCount, firstFaults } }: { survey: Survey }): JSX.Element | false {
  return (
    faultCount > 0 && (
      <details className="text-sm [overflow-wrap:anywhere]">
        <summary className="cursor-pointer text-noisy">{counted(faultCount, "pair")} could not be tagged</summary>
        {firstFaults.map(({ line, fault }) => (
          <p key={line} className="text-muted">
            Line {line}: {fault}.
          </p>
        ))}
      </details>
    )
  );
}

export function CorpusPart(props: Props): JSX.Element {
  const { running } = useSurvey();
  const { refusals } = surveyIntake.use();
  const own = useDivergence(({ view }) => view.own);
  const shown = ownSurveys.use(({ items }) => items.find(({ id }) => own?.includes(id)));
  const survey = shown && { ...shown.work.survey, name: numbered(shown.work.survey.name, shown.copy) };
  const ref = useRef<HTMLElement>(null);
  // A file may be dropped anywhere, so the page moves to it: again with its first scores, which make the page longer.
  const stage = running && `${running} ${running === shown?.id}`;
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
          running={running ? [running] : []}
          advice="Export its chart to keep that."
          onShow={showSurvey}
          onHide={(id) => showOwn([], [id])}
        />
      </div>
      <Refusals refusals={refusals} />
      <WhatWasRead intake={surveyIntake} roles={SIDE_ROLES} shown={shown && { id: shown.id, read: shown.work.read }} />
      {survey && <Faults survey={survey} />}
      {survey && (
        <div className="mt-1 grid items-start gap-x-9 lg:grid-cols-[2fr_3fr]">
          <div className="grid min-w-0 lg:sticky lg:top-2">
            <Panel
              title={SPREAD_TITLE}
              figure={survey.scored > 0 ? spreadFigure(survey, shown.work.encoder) : null}
              placeholder="No pair has been scored."
            />
          </div>
          <section aria-labelledby="most-divergent" className="min-w-0 ruled">
            <h2 id="most-divergent" className="heading">
              Which pairs diverge most?
            </h2>
            <MostDivergent pairs={survey.mostDivergent} />
          </section>
        </div>
      )}
    </section>
  );
}
