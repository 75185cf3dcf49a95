import { type JSX, useMemo } from "react";
import { counted } from "../../lib/base/format.ts";
import { changeCorpusView, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { studyName } from "../../lib/study/figures/names.ts";
import { overviewFigure, overviewGroups, overviewLacks, tellsSureErrors } from "../../lib/study/figures/overview.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { ERROR_SETS, type ErrorSet } from "../../lib/study/verdicts.ts";
import { Segmented } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";

const MEANINGS: Record<ErrorSet, string> = {
  all: "Choose a row for its charts, below.",
  sure: "A sure error is ungrammatical whatever was meant.",
  possible: "No rule is sure of a possible error, which may be good grammar.",
};

/** The page's opening picture. Its rows choose the error type of the charts below. */
export function Overview({ study, group }: { study: Study; group: string }): JSX.Element {
  const wanted = useCorpus(({ view }) => view.overview);
  const figure = useMemo(() => overviewFigure(study, wanted), [study, wanted]);
  const groups = overviewGroups(study);
  const canChoose = tellsSureErrors(study);
  const couldMeasure = study.model.kind !== "masked" && !study.settings.damage && !study.settings.trace;
  const lacks = overviewLacks(study);
  return (
    <div className="grid min-w-0 grid-cols-1 content-start">
      <Panel
        id="overview"
        figure={figure}
        toggles={{
          label: ({ step }) => `Chart the ${figure.steps[step].name}`,
          isPressed: ({ step }) => groups[step] === group,
          press: ({ step }) => changeCorpusView({ group: groups[step] }),
        }}
        controls={
          <div className="my-1.5 flex flex-wrap items-center gap-x-3 gap-y-1.5">
            {canChoose && (
              <Segmented
                label="Which errors"
                value={wanted}
                options={ERROR_SETS.map((errors) => [errors, `${errors} errors`])}
                onChange={(overview) => changeCorpusView({ overview })}
              />
            )}
            <p className="text-xs text-muted [overflow-wrap:anywhere]">
              {studyName(study)}, {counted(study.sentences, "sentence")}. {MEANINGS[canChoose ? wanted : "all"]}
            </p>
          </div>
        }
      />
      {(lacks.length > 0 || couldMeasure) && (
        <p id="overview-lacks" className="mt-1.5 text-xs text-muted">
          {lacks.join(" ")}{" "}
          {couldMeasure && (
            <>
              The command <code>errata study --damage</code> measures the damage.
            </>
          )}
        </p>
      )}
    </div>
  );
}
