import { type JSX, useEffect } from "react";
import { loadShippedExperiments, openResults, useExperiments } from "../../lib/state/experiments.ts";
import { FileButton } from "../controls/Files.tsx";
import { SweepCharts, SystemCharts } from "./ExperimentCharts.tsx";
import { ExperimentPart } from "./ExperimentPart.tsx";
import { ExperimentTable } from "./ExperimentTable.tsx";

/** A file may be dropped anywhere, so the page moves to what became of it. */
export async function showResults(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const place = await openResults(files);
  requestAnimationFrame(() => document.getElementById(place ?? "own-results")?.scrollIntoView());
}

function OwnResults(): JSX.Element {
  const { failure, refusal } = useExperiments();
  return (
    <div id="own-results" className="chrome mb-8 grid gap-3 text-sm [overflow-wrap:anywhere]">
      <div className="flex flex-wrap items-center justify-between gap-x-5 gap-y-2.5 rounded-lg border border-dashed border-muted px-4 py-3">
        <p className="font-serif text-[15px] leading-snug">
          <b className="font-semibold">Drop your own results</b> to see them here: the file that{" "}
          <code>errata diverge sweep</code>, <code>compare</code> or <code>measure</code> writes.
        </p>
        <FileButton onFiles={showResults} label="Choose results" />
      </div>
      {refusal && (
        <p role="alert" className="text-noisy">
          {refusal}
        </p>
      )}
      {failure && (
        <p role="alert" className="text-noisy">
          {failure}{" "}
          <button className="button" onClick={loadShippedExperiments}>
            Fetch the results again
          </button>
        </p>
      )}
    </div>
  );
}

export function Experiments(): JSX.Element {
  useEffect(() => void loadShippedExperiments(), []);
  return (
    <>
      <ExperimentPart
        place="sweep"
        number={4}
        title="What do divergences do to a model?"
        lead="One model is trained again and again on the same corpus, with a growing share of its English sentences corrupted."
      >
        {(slice) => (
          <>
            <SweepCharts slice={slice} />
            <details className="min-w-0">
              <summary className="cursor-pointer text-sm text-muted hover:text-text">Every measure, as a table</summary>
              <ExperimentTable slice={slice} label="The sweep’s measures" />
            </details>
          </>
        )}
      </ExperimentPart>
      <ExperimentPart
        place="comparison"
        number={5}
        title="Drop the divergent pairs, or mark them?"
        lead="LASER and EQUIVALENTS filter the corpus, by similarity and by the tagger. DIV-AGNOSTIC keeps every pair. DIV-TAGGED marks the divergent pairs, and DIV-FACTORIZED their divergent words."
      >
        {(slice) => (
          <>
            <ExperimentTable slice={slice} label="The systems’ measures" />
            <SystemCharts slice={slice} />
          </>
        )}
      </ExperimentPart>
      <OwnResults />
    </>
  );
}
