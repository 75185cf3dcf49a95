import type { JSX } from "react";
import { CORPUS_FORMATS, type CorpusFormat } from "../../lib/corpus/entry.ts";
import { ERROR_TYPES, typeTitle } from "../../lib/noise/error-types.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import {
  chooseRunModel,
  openFiles,
  runChoice,
  stopStudy,
  useStudyRun,
} from "../../lib/site/stores/corpus/study-run.ts";
import { resolveModel } from "../../lib/site/stores/resolve.ts";
import { Select } from "../controls/Choices.tsx";
import { FileButton, useDrop } from "../controls/Files.tsx";
import { ModelPickers } from "../sentence/ModelPickers.tsx";
import { WorkerStatus } from "../shell/WorkerStatus.tsx";

const FORMAT_NAMES: Record<CorpusFormat, string> = {
  text: "a sentence a line",
  table: "a table",
  conllu: "CoNLL-U",
  m2: "M2",
};

/** A file may be dropped anywhere. A study shows in the opening picture, and a corpus's progress here and just below. */
function bringIntoView(isStudy: boolean): void {
  document.getElementById(isStudy ? "opening" : "drop-zone")!.scrollIntoView({ block: isStudy ? "start" : "center" });
}

const openAll = (files: File[]): void => void openFiles(files, bringIntoView);

function Settings(): JSX.Element {
  const { choice, format, errors } = useStudyRun();
  const { catalog } = useCatalog();
  const view = useCorpus((state) => state.view);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <FileButton onFiles={openAll} />
      {catalog && <ModelPickers resolved={resolveModel(runChoice(choice, view), catalog)} onChange={chooseRunModel} />}
      <Select
        label="Errors"
        value={errors ?? ""}
        options={[
          ["", "as usual"],
          ["all", "all nine types"],
          ...ERROR_TYPES.map((type) => [type, typeTitle(type)] as const),
        ]}
        onChange={(option) => useStudyRun.setState({ errors: option || undefined })}
      />
      <Select
        label="Format"
        value={format ?? ""}
        options={[["", "from the file"], ...CORPUS_FORMATS.map((option) => [option, FORMAT_NAMES[option]] as const)]}
        onChange={(option) => useStudyRun.setState({ format: option || undefined })}
      />
    </div>
  );
}

export function DropZone(): JSX.Element {
  const over = useDrop(openAll);
  const running = useStudyRun((state) => state.running);
  const { progress, secondsLeft } = running ?? {};
  const left =
    secondsLeft && (secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`);
  return (
    <section
      id="drop-zone"
      aria-label="Your own corpus"
      className={`chrome grid content-center gap-2.5 rounded-lg border border-dashed p-4 ${over ? "border-noisy bg-panel" : "border-muted"}`}
    >
      {running ? (
        <>
          <p className="font-serif text-[15px] [overflow-wrap:anywhere] tabular-nums">
            Studying {running.name} with {running.models.join(" and ")}
            {progress && `: ${progress.done} of ${progress.total} sentences`}
            {left && `, about ${left} left`}
          </p>
          <div className="flex flex-wrap items-center gap-3">
            <progress
              aria-label="Study"
              value={progress?.done ?? 0}
              max={progress?.total || 1}
              className="meter grow"
            />
            <WorkerStatus />
            <button className="button" onClick={stopStudy}>
              Stop
            </button>
          </div>
        </>
      ) : (
        <>
          <p className="font-serif text-sm leading-snug">
            <b className="font-semibold">Drop a corpus</b> to study it in this browser, or a study file to view it. A
            corpus is a sentence a line, a table of clean and noisy pairs (CSV, TSV, Excel, JSON Lines),{" "}
            <span className="whitespace-nowrap">CoNLL-U</span>, M2, or learners’ text and its corrections as two files.
            Nothing is uploaded.
          </p>
          <Settings />
        </>
      )}
    </section>
  );
}
