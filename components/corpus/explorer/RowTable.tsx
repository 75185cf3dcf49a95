import { useVirtualizer } from "@tanstack/react-virtual";
import { type JSX, type KeyboardEvent, useEffect, useRef } from "react";
import { changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import { listRows, useListedRows } from "../../../lib/site/stores/corpus/explorer.ts";
import type { Answer } from "../../../lib/study/rows/explorer/explorer.ts";
import type { SortKey } from "../../../lib/study/rows/explorer/selection.ts";
import type { ShownStudy } from "../../../lib/study/shown.ts";
import { ROW_HEIGHT, TableRow, WIDE_ONLY } from "./TableRow.tsx";
import { COLUMN_NAMES, sortedBy } from "./sorting.ts";

/** The Worker is asked for rows in whole blocks, with one to spare on each side. */
const BLOCK = 15;
const HEADER_HEIGHT = 44;

function SortingHeader({ by, title, className }: { by: SortKey; title: string; className: string }): JSX.Element {
  const sort = useSelection((view) => view.sort);
  const isOn = sort.by === by;
  return (
    <th scope="col" className={className} aria-sort={isOn ? (sort.descending ? "descending" : "ascending") : undefined}>
      <button
        title={title}
        className={`h-10 whitespace-nowrap hover:text-text ${isOn ? "text-text" : ""}`}
        onClick={() => changeSelection({ sort: sortedBy(by, sort) })}
      >
        {COLUMN_NAMES[by]} <span aria-hidden>{isOn ? (sort.descending ? "↓" : "↑") : "↕"}</span>
      </button>
    </th>
  );
}

function Header({ hasDamage }: { hasDamage: boolean }): JSX.Element {
  const number = `w-20 text-right ${WIDE_ONLY}`;
  return (
    <thead className="sticky top-0 z-10 bg-paper text-xs text-muted shadow-[0_1px_var(--rule)] [&_th]:font-medium">
      <tr aria-rowindex={1} style={{ height: HEADER_HEIGHT }}>
        <SortingHeader by="line" title="In the corpus" className={`w-14 ${WIDE_ONLY}`} />
        <th scope="col">Sentence</th>
        <SortingHeader
          by="replacement"
          title="The clean word, and what took its place"
          className={`w-36 ${WIDE_ONLY}`}
        />
        <SortingHeader by="subwords" title="Of the word that is measured" className={`w-23 ${WIDE_ONLY}`} />
        <th scope="col" className="w-24 max-lg:hidden">
          Robustness Heads by layer
        </th>
        <th scope="col" className="w-18">
          <span className="text-noisy">Error</span> and <span className="text-(--control)">control</span>
        </th>
        <SortingHeader by="distance" title="At the last state" className="w-19 text-right" />
        <SortingHeader by="control" title="The control word’s distance at the last state" className={number} />
        {hasDamage && <SortingHeader by="damage" title="To the model’s output, in nats" className={number} />}
      </tr>
    </thead>
  );
}

/** Tab passes the table in one step, and the arrow keys go from row to row. */
function moveFocus(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const row = (event.target as HTMLElement).closest("tr")!;
  const next = event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling;
  next?.querySelector("a")?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

/** Draws only the rows that are in view, and asks the Worker for those. */
export function RowTable({ study, answer }: { study: ShownStudy; answer: Answer }): JSX.Element {
  const { count, firstRows, cloud } = answer;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is compiled, or memoises what it gives
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    useFlushSync: false,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? -1];
  const [start, end] = [Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK, (Math.ceil(last / BLOCK) + 1) * BLOCK];
  const needsMore = Math.min(end, count) > firstRows.length;
  useEffect(() => void scroller.current!.scrollTo({ top: 0 }), [answer]);
  useEffect(() => (needsMore ? listRows(answer, start, end) : undefined), [answer, start, end, needsMore]);

  const listed = useListedRows();
  const hasDamage = cloud.measure === "damage";
  const gap = (rows: number): JSX.Element | false =>
    rows > 0 && <tr aria-hidden style={{ height: rows * ROW_HEIGHT }} />;
  return (
    <div
      ref={scroller}
      className="h-131 scroll-pt-12 overflow-y-auto border-y border-rule [contain:strict] [overflow-anchor:none] [scrollbar-width:thin]"
    >
      {/* Of a fixed height, so that the scroll position holds while rows come and go. */}
      <div style={{ height: HEADER_HEIGHT + count * ROW_HEIGHT }}>
        <table
          aria-label="The selected error words. The arrow keys move between them."
          aria-rowcount={count + 1}
          className="w-full table-fixed text-left text-sm tabular-nums [&_:is(td,th)]:pr-2"
        >
          <Header hasDamage={hasDamage} />
          <tbody onKeyDown={moveFocus}>
            {gap(first)}
            {items.map(({ index }) => (
              <TableRow
                key={index}
                row={firstRows[index] ?? (listed.of === answer ? listed.rows[index - listed.start] : undefined)}
                focusable={index === virtualizer.range?.startIndex}
                {...{ index, study, hasDamage }}
              />
            ))}
            {gap(count - 1 - last)}
          </tbody>
        </table>
      </div>
      {count === 0 && <p className="py-24 text-center text-sm text-muted">No error word passes every filter.</p>}
    </div>
  );
}
