import type { JSX } from "react";
import { counted } from "../../../lib/base/format.ts";
import { changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import { useExplorer } from "../../../lib/site/stores/corpus/explorer.ts";
import type { Answer } from "../../../lib/study/rows/explorer/explorer.ts";
import { describeFilter, filtersSet, NO_FILTERS } from "../../../lib/study/rows/explorer/selection.ts";
import { Icon } from "../../controls/Icon.tsx";

/** Stays in view over the charts and the table, since a filter may be set far from what it changes. */
export function SelectionBar({ answer }: { answer: Answer | null }): JSX.Element | null {
  const selection = useSelection();
  const waiting = useExplorer(({ problem }) => (problem ? "The rows did not open" : "Reading the rows…"));
  const filters = filtersSet(selection);
  if (filters.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Selection"
      className="card sticky bottom-3 z-20 mx-auto mb-6 flex w-fit max-w-full items-center gap-1.5 p-1.5 text-xs"
    >
      <button
        className="button button-primary gap-1 tabular-nums"
        title="Go to the sentences"
        onClick={() => document.getElementById("explorer")!.scrollIntoView()}
      >
        <span role="status">
          {answer ? `${answer.count.toLocaleString("en")} of ${counted(answer.total, "word")}` : waiting}
        </span>
      </button>
      <div className="flex min-w-0 gap-1.5 overflow-x-auto [scrollbar-width:thin]">
        {filters.map((name) => (
          <button
            key={name}
            aria-label={`Remove the filter: ${describeFilter(selection, name)}`}
            className="button gap-1 border-transparent bg-panel pr-1 -outline-offset-2"
            onClick={() => changeSelection({ [name]: undefined })}
          >
            {describeFilter(selection, name)} <Icon name="close" />
          </button>
        ))}
      </div>
      {filters.length > 1 && (
        <button className="button border-transparent px-1.5 text-muted" onClick={() => changeSelection(NO_FILTERS)}>
          Clear
        </button>
      )}
    </div>
  );
}
