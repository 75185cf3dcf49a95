import { type JSX, useDeferredValue, useMemo, useRef, useState } from "react";
import { counted } from "../../lib/base/format.ts";
import { rowsOfKind, searchRows, sortRows, type SurveyQuery } from "../../lib/divergence/filter/survey-query.ts";
import type { SurveyRow } from "../../lib/divergence/filter/survey.ts";
import { type Reason, REASON_NAMES, reasonAt, REASONS } from "../../lib/divergence/filter/verdict.ts";
import { Select } from "../controls/Choices.tsx";
import { PairRow } from "./PairRow.tsx";

/** Only one page of rows is ever drawn, so the table is as quick for any corpus. */
const PAGE_ROWS = 20;

const KINDS: [SurveyQuery["show"], string][] = [
  ["all", "all"],
  ["kept", "kept"],
  ["dropped", "dropped"],
  ...REASONS.map((reason): [Reason, string] => [reason, `dropped: ${REASON_NAMES[reason]}`]),
];

export function PairTable({ rows, threshold }: { rows: SurveyRow[]; threshold: number }): JSX.Element {
  const [query, setQuery] = useState<SurveyQuery>({ by: "score", descending: true, show: "all", search: "" });
  const [wantedPage, setPage] = useState(0);
  const section = useRef<HTMLElement>(null);
  const { by, descending, show, search } = useDeferredValue(query);
  const sorted = useMemo(() => sortRows(rows, { by, descending }), [rows, by, descending]);
  const matching = useMemo(() => searchRows(sorted, search), [sorted, search]);
  const found = useMemo(() => rowsOfKind(matching, show, threshold), [matching, show, threshold]);
  const pages = Math.max(1, Math.ceil(found.length / PAGE_ROWS));
  const page = Math.min(wantedPage, pages - 1);

  function change(part: Partial<SurveyQuery>): void {
    setQuery({ ...query, ...part });
    setPage(0);
  }
  function turnTo(next: number): void {
    setPage(next);
    section.current!.scrollIntoView();
  }
  function sortingHeader(key: SurveyQuery["by"], name: string): JSX.Element {
    const isOn = query.by === key;
    return (
      <th scope="col" aria-sort={isOn ? (query.descending ? "descending" : "ascending") : undefined}>
        <button
          className={`min-h-7 whitespace-nowrap hover:text-text max-sm:min-h-11 ${isOn ? "text-text" : ""}`}
          onClick={() => change({ by: key, descending: isOn ? !query.descending : key === "score" })}
        >
          {name} <span aria-hidden>{isOn ? (query.descending ? "↓" : "↑") : "↕"}</span>
        </button>
      </th>
    );
  }

  return (
    <section ref={section} aria-labelledby="every-pair" className="grid min-w-0 grid-cols-1 gap-2 ruled">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <h2 id="every-pair" className="heading mr-auto">
          Every pair
        </h2>
        <Select label="Pairs shown" value={query.show} options={KINDS} onChange={(kind) => change({ show: kind })} />
        <input
          type="search"
          aria-label="Search the pairs"
          placeholder="Search for words, or a line"
          value={query.search}
          onChange={(event) => change({ search: event.target.value })}
          className="h-7 w-56 rounded border border-rule bg-paper px-2 text-sm max-sm:h-11 max-sm:w-full"
        />
      </div>
      <table className="data-table">
        <thead>
          <tr>
            {sortingHeader("line", "Line")}
            <th scope="col">Pair, with its DIV words marked; a click opens it above</th>
            {sortingHeader("score", "Score")}
          </tr>
        </thead>
        <tbody>
          {found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map((row, place) => (
            <PairRow key={place} row={row} reason={reasonAt(row, threshold)} />
          ))}
        </tbody>
      </table>
      <div className="flex flex-wrap items-center justify-end gap-2 text-xs text-muted tabular-nums">
        <p role="status" className="mr-auto">
          {found.length === 0 ? "No pair fits." : counted(found.length, "pair")}
        </p>
        {pages > 1 && (
          <>
            <button className="button" disabled={page === 0} onClick={() => turnTo(page - 1)}>
              Previous
            </button>
            <label>
              Page{" "}
              <input
                type="number"
                min={1}
                max={pages}
                value={page + 1}
                onChange={(event) => setPage(Math.max(0, Math.floor(event.target.valueAsNumber || 1) - 1))}
                className="h-7 w-18 rounded border border-rule bg-paper px-2 text-text"
              />
            </label>
            of {pages.toLocaleString("en")}
            <button className="button" disabled={page === pages - 1} onClick={() => turnTo(page + 1)}>
              Next
            </button>
          </>
        )}
      </div>
    </section>
  );
}
