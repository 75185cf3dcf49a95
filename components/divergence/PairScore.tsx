import type { JSX } from "react";
import { type Shown, verdictOf } from "../../lib/divergence/response.ts";
import { DIVERGENT_ABOVE } from "../../lib/divergence/scored-pair.ts";

const MARK = "absolute top-1/2 size-3.5 -translate-1/2 rounded-full motion-safe:transition-[left] duration-300";

/** The pair's score on its scale, beside where it stood before a corruption. */
export function PairScore({ shown: { pair, corruption } }: { shown: Shown }): JSX.Element {
  const at = (score: number): string => `${100 * score}%`;
  return (
    <div
      role="group"
      aria-label="The pair’s score"
      className="grid content-start gap-2.5 rounded-lg bg-panel px-5 py-4"
    >
      <p className={`flex items-baseline justify-between font-serif ${pair.divergent ? "text-noisy" : "text-clean"}`}>
        <span className="text-2xl font-semibold capitalize">{verdictOf(pair)}</span>{" "}
        <span className="text-4xl tabular-nums">{pair.score.toFixed(2)}</span>
      </p>
      <div aria-hidden className="relative mt-1 flex h-1.5 gap-0.5">
        <span className="rounded-l-full bg-clean/35" style={{ width: at(DIVERGENT_ABOVE) }} />
        <span className="grow rounded-r-full bg-noisy/35" />
        {corruption && (
          <span className={`${MARK} border-2 border-muted bg-panel`} style={{ left: at(corruption.original.score) }} />
        )}
        <span
          className={`${MARK} ring-2 ring-panel ${pair.divergent ? "bg-noisy" : "bg-clean"}`}
          style={{ left: at(pair.score) }}
        />
      </div>
      <p aria-hidden className="flex justify-between text-[11px] text-muted">
        <span>0, equivalent</span>
        <span>divergent, 1</span>
      </p>
      {corruption && (
        <p className="flex items-center gap-1.5 text-xs text-muted tabular-nums">
          <span className="size-3 rounded-full border-2 border-muted" />
          {corruption.original.score.toFixed(2)} before the corruption
        </p>
      )}
    </div>
  );
}
