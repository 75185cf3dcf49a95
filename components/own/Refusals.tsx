import { type JSX, useEffect, useRef } from "react";
import type { Refusal } from "../../lib/state/refusal.ts";
import { Notice } from "../shell/Notices.tsx";

/** A file may be dropped anywhere and refused much later, so the page moves to the reason. */
export function Refusals({ refusals }: { refusals: readonly Refusal[] }): JSX.Element | false {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => void ref.current?.scrollIntoView({ block: "nearest" }), [refusals]);
  return (
    refusals.length > 0 && (
      <div ref={ref} className="scroll-my-24 *:last:mb-0">
        {refusals.map(({ message, remedy }, index) => (
          <Notice
            key={index}
            action={
              remedy && (
                <button className="button" onClick={remedy.run}>
                  {remedy.label}
                </button>
              )
            }
          >
            {message}
          </Notice>
        ))}
      </div>
    )
  );
}
