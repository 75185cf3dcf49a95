import { type JSX, memo } from "react";
import { counted } from "../../../lib/base/format.ts";
import { NO_SELECTION } from "../../../lib/site/links/corpus-link.ts";
import { changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import { type Explorable, isExploring, retryExplorer, useExplorer } from "../../../lib/site/stores/corpus/explorer.ts";
import { studyName } from "../../../lib/study/figures/names.ts";
import type { Answer } from "../../../lib/study/rows/explorer/explorer.ts";
import { wordsOf } from "../../../lib/study/rows/explorer/limit.ts";
import type { ShownStudy } from "../../../lib/study/shown.ts";
import { RetryNotice } from "../../shell/Notices.tsx";
import { Downloads } from "./Downloads.tsx";
import { FilterControls } from "./FilterControls.tsx";
import { RowCloud } from "./RowCloud.tsx";
import { RowTable } from "./RowTable.tsx";

export const EXPLORER_TITLE = "The sentences behind the charts";

const Answered = memo(function Answered({ study, answer }: { study: ShownStudy; answer: Answer }): JSX.Element {
  return (
    <>
      <FilterControls study={study} answer={answer} />
      <div className="grid grid-cols-1 gap-x-9 gap-y-4 wide:grid-cols-[minmax(0,1fr)_minmax(0,3fr)]">
        <RowCloud cloud={answer.cloud} />
        <div className="min-w-0">
          <RowTable study={study} answer={answer} />
          <p className="mt-1.5 text-xs text-muted">
            The opening picture, and the tables and charts below, do not follow the selection.
          </p>
        </div>
      </div>
    </>
  );
});

interface Props {
  study: ShownStudy;
  explorable: Explorable;
  answer: Answer | null;
}

export function Explorer({ study, explorable, answer }: Props): JSX.Element {
  const isOpen = useSelection(isExploring);
  const problem = useExplorer((state) => state.problem);
  const isBusy = useExplorer((state) => state.pending || state.answer !== answer);
  return (
    <section
      id="explorer"
      aria-label={EXPLORER_TITLE}
      aria-busy={isBusy}
      className="grid grid-cols-1 gap-3 border-t border-rule pt-5 pb-8"
    >
      <header className={`flex flex-wrap items-start gap-x-6 gap-y-2 ${isOpen ? "justify-between" : ""}`}>
        <div className="min-w-0">
          <h2 className="font-serif text-2xl font-semibold tracking-tight">{EXPLORER_TITLE}</h2>
          <p className="mt-1 text-xs text-muted [overflow-wrap:anywhere]">
            {studyName(study)}: {counted(wordsOf(study), "error word")}.
            {isOpen && " A click on a sentence opens its analysis in a new tab."}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {answer && <Downloads {...{ explorable, answer }} />}
          <button
            className={`button ${isOpen ? "" : "button-primary"}`}
            aria-expanded={isOpen}
            onClick={() => changeSelection(isOpen ? NO_SELECTION : {})}
          >
            {isOpen ? "Close" : "Explore the sentences"}
          </button>
        </div>
      </header>
      <RetryNotice failure={problem} retry={retryExplorer} />
      {answer && <Answered study={study} answer={answer} />}
      {isOpen && !answer && !problem && (
        <p role="status" className="grid h-147 place-items-center rounded bg-panel text-sm text-muted">
          Reading the rows…
        </p>
      )}
    </section>
  );
}
