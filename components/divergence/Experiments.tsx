import type { JSX } from "react";
import { showOwn, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { openResults, showResults, useResultsDrop } from "../../lib/site/stores/divergence/results.ts";
import { numbered, ownResults } from "../../lib/site/stores/own-work.ts";
import { FileButton } from "../controls/Files.tsx";
import { KeptList } from "../own/KeptList.tsx";
import { Refusals } from "../own/Refusals.tsx";
import { ExperimentCharts } from "./ExperimentCharts.tsx";
import { ExperimentPart } from "./ExperimentPart.tsx";

/** A file may be dropped anywhere, so the page moves to what became of it. */
export async function dropResults(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const place = await openResults(files);
  requestAnimationFrame(() => document.getElementById(place ?? "own-results")?.scrollIntoView());
}

function OwnResults(): JSX.Element {
  const { refusals } = useResultsDrop();
  const shown = useDivergence(({ view }) => view.own);
  return (
    <div id="own-results" className="chrome mb-8 grid gap-3 text-sm [overflow-wrap:anywhere]">
      <div className="flex flex-wrap items-center justify-between gap-x-5 gap-y-2.5 rounded-lg border border-dashed border-muted px-4 py-3">
        <p className="font-serif text-[15px] leading-snug">
          <b className="font-semibold">Drop your own results</b> to see them here: the file that{" "}
          <code>errata diverge sweep</code>, <code>compare</code> or <code>measure</code> writes.
        </p>
        <FileButton onFiles={dropResults} label="Choose results" />
      </div>
      <Refusals refusals={refusals} />
      <KeptList
        title="Your results"
        shelf={ownResults}
        rowOf={({ work, copy }) => ({ name: numbered(work.file, copy), detail: `a ${work.experiment.kind}` })}
        shown={shown}
        advice="Drop its file again when you come back."
        onShow={showResults}
        onHide={(id) => showOwn([], [id])}
      />
    </div>
  );
}

export function Experiments(): JSX.Element {
  return (
    <>
      <ExperimentPart
        place="sweep"
        number={4}
        title="What do divergences do to a model?"
        lead="One model is trained again and again on the same corpus, with a share of its English sentences corrupted."
      >
        {(slice) => <ExperimentCharts slice={slice} label="The sweep’s measures" />}
      </ExperimentPart>
      <ExperimentPart
        place="comparison"
        number={5}
        title="Drop the divergent pairs, or mark them?"
        lead="DIV-AGNOSTIC keeps every pair. EQUIVALENTS keeps those that pass the tagger, and LASER those that are similar. DIV-FACTORIZED marks the divergent words, and DIV-TAGGED the divergent pairs."
      >
        {(slice) => <ExperimentCharts slice={slice} label="The systems’ measures" />}
      </ExperimentPart>
      <OwnResults />
    </>
  );
}
