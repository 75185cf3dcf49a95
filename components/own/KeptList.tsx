import type { JSX, ReactNode } from "react";
import type { Kept } from "../../lib/site/client/kept-format.ts";
import type { Shelf } from "../../lib/site/client/shelf.ts";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "../shell/Notices.tsx";

const WHEN = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export interface Row {
  name: string;
  /** What else tells it from another, as in "200 sentences". */
  detail: string;
  /** Stands before the button that removes it. */
  tools?: ReactNode;
}

interface Props<Work> {
  title: string;
  shelf: Shelf<Work>;
  rowOf(item: Kept<Work>): Row;
  shown: readonly string[] | undefined;
  /** These are still being added to, and cannot be removed. */
  running?: readonly string[];
  /** What to do about an item that the browser did not take. */
  advice: string;
  onShow(id: string): void;
  onHide(id: string): void;
}

/** The user's work of one kind, to show, hide and remove. Nothing if there is none. */
export function KeptList<Work>(props: Props<Work>): JSX.Element | null {
  const { title, shelf, rowOf, shown, running, advice, onShow, onHide } = props;
  const { items, unreadable, unkept, removed } = shelf.use();
  if (items.length + unreadable.length === 0 && !removed) return null;
  const lost = items.filter(({ id }) => id in unkept);

  function putBack(item: Kept<Work>): void {
    shelf.putBack(item);
    onShow(item.id);
  }

  function removeButton(id: string, name: string): JSX.Element {
    function remove(): void {
      if (shown?.includes(id)) onHide(id);
      void shelf.remove(id);
    }
    return (
      <button
        className="icon-button disabled:invisible"
        aria-label={`Remove ${name}`}
        title="Remove"
        disabled={running?.includes(id)}
        onClick={remove}
      >
        <Icon name="close" />
      </button>
    );
  }

  return (
    <section aria-label={title} className="chrome grid min-w-0 grid-cols-1 content-start gap-1">
      <p className="text-xs text-muted">
        <b className="font-semibold text-text">{title}</b>{" "}
        {lost.length > 0
          ? "never leave this machine."
          : "stay in this browser, on this machine, until you remove them."}
      </p>
      <ul className="-ml-0.5 max-h-44 lg:max-h-29 overflow-y-auto border-t border-rule [scrollbar-width:thin] empty:hidden">
        {items.map((item) => {
          const { id, added } = item;
          const { name, detail, tools } = rowOf(item);
          const on = shown?.includes(id) ?? false;
          return (
            <li key={id} className="flex items-center gap-x-1 border-b border-rule py-0.5 pl-0.5">
              <div className="mr-1 flex min-w-0 grow flex-wrap items-center justify-between gap-x-3">
                <label className="flex min-h-7 cursor-pointer items-center gap-2 text-sm [overflow-wrap:anywhere]">
                  <input
                    type="checkbox"
                    checked={on}
                    onChange={() => (on ? onHide : onShow)(id)}
                    className="size-4 shrink-0 accent-text"
                  />
                  {name}
                </label>
                <span className="pl-6 text-xs text-muted tabular-nums">
                  {detail} · {WHEN.format(new Date(added))}
                  {id in unkept && <span className="text-noisy"> · not kept</span>}
                </span>
              </div>
              {tools}
              {removeButton(id, name)}
            </li>
          );
        })}
        {unreadable.map(({ id, reason }) => (
          <li key={id} className="flex items-center justify-between gap-x-2 border-b border-rule py-0.5">
            <span className="text-xs text-noisy [overflow-wrap:anywhere]">{reason}</span>
            {removeButton(id, "what cannot be read")}
          </li>
        ))}
      </ul>
      <p role="status" className="text-xs text-muted [overflow-wrap:anywhere] empty:hidden">
        {removed && (
          <>
            Removed {rowOf(removed).name}.{" "}
            <button className="text-text underline underline-offset-2" onClick={() => putBack(removed)}>
              Put it back
            </button>
          </>
        )}
      </p>
      {lost.length > 0 && (
        <Notice>
          {lost.map((item) => rowOf(item).name).join(" and ")} will be gone when you leave this page:{" "}
          {unkept[lost[0].id]}. {advice}
        </Notice>
      )}
    </section>
  );
}
