import { type JSX, useEffect, useRef } from "react";
import type { Action, Refusal } from "../../lib/site/client/refusal.ts";
import { Notice } from "../shell/Notices.tsx";

export function Actions({ actions = [] }: { actions?: readonly Action[] }): JSX.Element[] {
  return actions.map(({ label, run }) => (
    <button key={label} className="button" onClick={run}>
      {label}
    </button>
  ));
}

/** A file may be dropped anywhere and refused much later, so the page moves to the reason. */
export function Refusals({ refusals }: { refusals: readonly Refusal[] }): JSX.Element | false {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => void ref.current?.scrollIntoView({ block: "nearest" }), [refusals]);
  return (
    refusals.length > 0 && (
      <div ref={ref} className="scroll-my-24 *:last:mb-0">
        {refusals.map(({ message, actions }, index) => (
          <Notice key={index} action={<Actions actions={actions} />}>
            {message}
          </Notice>
        ))}
      </div>
    )
  );
}
