import type { JSX } from "react";
import { readResponse, type Shown } from "../../lib/divergence/filter/response.ts";
import { isFault } from "../../lib/divergence/judge.ts";
import { DIVERGENT_ABOVE } from "../../lib/divergence/scored-pair.ts";
import { useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { Icon } from "../controls/Icon.tsx";
import { saveFile } from "../figure/save.ts";
import { PairScore } from "./PairScore.tsx";
import { CHANGED_STYLE, DIV_STYLE, ScoredWords, tint } from "./ScoredWords.tsx";
import { Waiting } from "./Waiting.tsx";

function Tags({ shown }: { shown: Shown }): JSX.Element {
  const { pair, corruption } = shown;
  const tagger = useDivergence((state) => state.tagger)!;
  return (
    <div className="grid gap-x-9 gap-y-4 lg:grid-cols-[1fr_19rem]">
      <div className="grid min-w-0 content-start gap-3.5">
        <p aria-live="polite" className="reading font-serif text-[14.5px] leading-[1.3]">
          {readResponse(shown)}
        </p>
        <ScoredWords name="English" language="en" side={pair.source} changes={corruption?.changes[0]} />
        <ScoredWords name="French" language="fr" side={pair.target} changes={corruption?.changes[1]} />
        {corruption && (
          <p className="flex items-baseline gap-3 text-muted [overflow-wrap:anywhere]">
            <span className="w-10 shrink-0 text-xs">Before</span>
            <span className="font-serif text-[15px] italic sm:pl-1.5">{corruption.original.source.text}</span>
          </p>
        )}
        <p className="flex flex-wrap items-baseline gap-x-4 gap-y-3 text-[11px] text-muted [overflow-wrap:anywhere]">
          <span>
            <span style={tint(1)} className={`mr-1 rounded px-1 pb-1 text-text ${DIV_STYLE}`}>
              DIV
            </span>{" "}
            a score above {DIVERGENT_ABOVE}; the rest are EQ
          </span>
          {corruption && <span className={`border-t-2 ${CHANGED_STYLE}`}>changed, or aligned with a changed word</span>}
          <span>Encoder: {tagger.encoder}</span>
        </p>
      </div>
      <div className="max-lg:order-first">
        <PairScore shown={shown} tagger={tagger} />
      </div>
    </div>
  );
}

export function Response(): JSX.Element {
  const { shown, busy } = useDivergence();
  const tagged = shown && !isFault(shown) ? shown : null;
  return (
    <section id="results" aria-labelledby="response" aria-busy={busy} className="ruled pb-4">
      <header className="mb-1.5 flex items-start justify-between gap-2">
        <h2 id="response" className="heading">
          <span className="step-number">2</span>Where do they part?
        </h2>
        {tagged && (
          <button
            aria-label="Download the tags as JSON"
            className="icon-button -my-1"
            onClick={() => saveFile("errata-divergence.json", JSON.stringify(tagged.pair), "application/json")}
          >
            <Icon name="download" />
          </button>
        )}
      </header>
      {tagged ? (
        <Tags shown={tagged} />
      ) : (
        <div className="grid min-h-44 content-center justify-items-center gap-3 rounded bg-panel p-6 text-center text-sm text-muted">
          {shown && isFault(shown) ? <p role="status">This pair cannot be tagged: {shown.fault}.</p> : <Waiting />}
        </div>
      )}
    </section>
  );
}
