import { type JSX, useEffect, useRef, useState } from "react";
import { readingLine, type Role } from "../../lib/corpus/reading.ts";
import { assign, type Assigned, assignedIn, columnsOf } from "../../lib/site/stores/column-roles.ts";
import type { Drop, Intake } from "../../lib/site/stores/intake.ts";
import { Icon } from "../controls/Icon.tsx";
import { FirstRows } from "./FirstRows.tsx";
import { Actions } from "./Refusals.tsx";

/** Enough to see which column is which, and few enough to leave the charts in view. */
const ROWS_OF_A_READING = 3;

interface Props {
  intake: Intake;
  roles: Role[];
  /** The work that the charts are of, with the line that was kept of its reading. */
  shown?: { id: string; read?: string };
}

interface CardProps extends Omit<Props, "shown"> {
  drop: Drop;
  onClose(): void;
}

function Card({ intake, roles: allRoles, drop, onClose }: CardProps): JSX.Element {
  const { files, question, read } = drop;
  const { offered, firstRows } = question?.choice ?? read!.reading;
  const roles = files.length > 1 ? allRoles.slice(0, 2) : allRoles;
  const asRead = assignedIn({ offered, columns: question ? [] : read!.reading.columns });
  const [assigned, setAssigned] = useState(asRead);
  const ref = useRef<HTMLElement>(null);
  useEffect(() => void (question && ref.current!.scrollIntoView({ block: "nearest" })), [question]);

  const mayBeAlone = files.length === 1 && roles.includes("clean");
  const columnsFor = (some: Assigned): string[] | undefined => columnsOf(some, offered, roles, mayBeAlone);
  const readAs = (some: Assigned): void => void intake.reread({ columns: columnsFor(some) });
  const [first, second] = roles;
  const isChanged = question !== undefined || assigned.some((role, column) => role !== asRead[column]);

  function onAssign(column: number, role: Role | undefined): void {
    const next = assign(assigned, column, role);
    // Of two columns that have to be a pair, choosing one settles the other.
    const isPair = offered.length === 2 && (!mayBeAlone || question?.choice.roles.length === 2);
    if (isPair && (role === first || role === second)) next[1 - column] ??= role === first ? second : first;
    setAssigned(next);
  }

  return (
    <section
      ref={ref}
      aria-label="What was read"
      className={`grid scroll-my-6 grid-cols-1 gap-1 rounded-lg bg-panel px-4 pt-2.5 pb-1.5 ${question ? "rounded-l-none border-l-[3px] border-noisy" : ""}`}
    >
      <div className="flex items-start justify-between gap-x-5 gap-y-1.5 max-md:flex-wrap">
        <p role={question ? "alert" : "status"} className="py-1 text-sm [overflow-wrap:anywhere]">
          {question?.message ?? readingLine(read!.reading)}
        </p>
        <div className="ml-auto flex shrink-0 gap-1.5">
          <Actions actions={question?.actions} />
          {isChanged ? (
            <button className="button button-primary" disabled={!columnsFor(assigned)} onClick={() => readAs(assigned)}>
              Read it this way
            </button>
          ) : (
            assigned.includes(second) && (
              <button className="button" onClick={() => readAs(assign(assigned, assigned.indexOf(first), second))}>
                Swap the two
              </button>
            )
          )}
          <button className="icon-button -mr-2 hover:bg-paper" aria-label="Close the first rows" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
      </div>
      <FirstRows
        {...{ offered, roles, assigned, onAssign }}
        firstRows={question ? firstRows : firstRows.slice(0, ROWS_OF_A_READING)}
      />
    </section>
  );
}

/** How the last drop was read, to check and to change; or the reader's question. Of earlier work, only the line is left. */
export function WhatWasRead({ intake, roles, shown }: Props): JSX.Element {
  const drop = intake.use((state) => state.drop);
  const [closed, setClosed] = useState<Drop>();
  const isOpen = drop !== null && drop !== closed && Boolean(drop.question ?? drop.read);
  const ids = drop?.read?.ids ?? [];
  return (
    <>
      {isOpen && (
        <Card key={`${ids} ${drop.question?.message}`} {...{ intake, roles, drop }} onClose={() => setClosed(drop)} />
      )}
      {shown?.read && !(isOpen && ids.includes(shown.id)) && (
        <p className="chrome text-xs text-muted [overflow-wrap:anywhere]">{shown.read}</p>
      )}
    </>
  );
}
