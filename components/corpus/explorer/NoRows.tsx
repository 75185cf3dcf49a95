import type { JSX, ReactNode } from "react";
import { DEFAULT_MODEL } from "../../../lib/model/checkpoint/default-model.ts";
import { useStudyRun } from "../../../lib/site/stores/corpus/study-run.ts";
import { studyName } from "../../../lib/study/figures/names.ts";
import { MOST_ROWS, TOO_MANY_ROWS, wordsOf } from "../../../lib/study/rows/explorer/limit.ts";
import type { Study } from "../../../lib/study/study-file.ts";
import { EXPLORER_TITLE } from "./Explorer.tsx";

/** Why a study's sentences cannot be listed, and how to get them. */
export function NoRows({ study, isOwn }: { study: Study; isOwn: boolean }): JSX.Element {
  const isRunning = useStudyRun(({ running }) => running !== null) && isOwn && study.partial;

  const model = study.model.id === DEFAULT_MODEL ? "" : ` --model ${study.model.id}`;

  function reason(): ReactNode {
    if (isRunning) return "They can be explored when the study ends, or is stopped.";
    if (wordsOf(study) > MOST_ROWS) {
      return (
        <>
          {TOO_MANY_ROWS} <code>errata study --rows</code> writes them all as a table.
        </>
      );
    }
    return (
      <>
        This study ({studyName(study)}) {study.settings.examples ? "came without its rows" : "keeps no sentences"}. To
        get them, drop its corpus on this page{model && " with that model chosen"}, or run{" "}
        {isOwn ? (
          <>
            <code>errata study CORPUS{model} --explorer</code> and drop both of its files.
          </>
        ) : (
          <>
            <code>errata study CORPUS{model} --save NAME</code> and reload.
          </>
        )}
      </>
    );
  }

  return (
    <section id="explorer" aria-label={EXPLORER_TITLE} className="mb-8 ruled">
      <h2 className="heading">{EXPLORER_TITLE}</h2>
      <p className="mt-1 text-sm text-muted [overflow-wrap:anywhere] md:[&>code]:whitespace-nowrap">{reason()}</p>
    </section>
  );
}
