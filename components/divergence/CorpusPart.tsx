import type { JSX } from "react";
import type { Survey } from "../../lib/divergence/survey.ts";
import { SPREAD_TITLE, spreadFigure } from "../../lib/figures/divergence-spread.ts";
import { counted } from "../../lib/format.ts";
import { stopSurvey, useSurvey } from "../../lib/state/divergence-survey.ts";
import { useDivergence } from "../../lib/state/divergence.ts";
import { FileButton } from "../controls/Files.tsx";
import { Panel } from "../figure/Panel.tsx";
import { MostDivergent } from "./MostDivergent.tsx";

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
  const { running, survey } = useSurvey();
  return (
    <div
      className={`flex flex-wrap items-center justify-center gap-x-5 gap-y-2.5 rounded-lg border border-dashed px-4 py-3 ${survey ? "" : "min-h-44 flex-col text-center"} ${over ? "border-noisy bg-panel" : "border-muted"}`}
    >
      {running === "reading" ? (
        <p className="py-0.5 font-serif text-[15px]">Reading the corpus…</p>
      ) : running && survey ? (
        <Tagging survey={survey} />
      ) : (
        <>
          <p className={`font-serif text-[15px] leading-snug ${survey ? "mr-auto" : "max-w-xl"}`}>
            <b className="font-semibold">Drop a corpus</b> to see the spread of its scores and its most divergent pairs:
            a table of English and French, or two files that match line for line. Nothing is uploaded.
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
  const { survey, refusal } = useSurvey();
  const encoder = useDivergence((state) => state.encoder);
  return (
    <section aria-labelledby="corpus" className="chrome grid gap-3 ruled pb-8">
      <h2 id="corpus" className="heading">
        <span className="step-number">3</span>What is in your corpus?
      </h2>
      <DropZone {...props} />
      {refusal && (
        <p role="alert" className="text-sm text-noisy [overflow-wrap:anywhere]">
          {refusal}
        </p>
      )}
      {survey && <Faults survey={survey} />}
      {survey && (
        <div className="mt-1 grid items-start gap-x-9 lg:grid-cols-[2fr_3fr]">
          <div className="grid min-w-0 lg:sticky lg:top-2">
            <Panel
              title={SPREAD_TITLE}
              figure={survey.scored > 0 ? spreadFigure(survey, encoder) : null}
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
