import type { JSX } from "react";
import { labelOf, type Shown } from "../../lib/divergence/filter/response.ts";
import { type Flaw, reasonAt, verdictOf } from "../../lib/divergence/filter/verdict.ts";
import { DIVERGENT_ABOVE } from "../../lib/divergence/scored-pair.ts";
import type { TaggerFacts } from "../../lib/site/worker/divergence-desk.ts";

const MARK = "absolute top-1/2 size-3.5 -translate-1/2 rounded-full motion-safe:transition-[left] duration-300";

const FLAW_LABELS: Record<Flaw, string> = {
  number: "numbers differ",
  negation: "negated on one side",
  copy: "copied",
  language: "wrong language",
};

/** The pair's score on its scale, beside where it stood before a corruption. */
export function PairScore({ shown: { pair, corruption }, tagger }: { shown: Shown; tagger: TaggerFacts }): JSX.Element {
  const { safe, calibratedOn } = tagger;
  const [dropped, droppedIfStrict] = [safe, DIVERGENT_ABOVE].map((threshold) => reasonAt(verdictOf(pair), threshold));
  const at = (score: number): string => `${100 * score}%`;
  return (
    <div
      role="group"
      aria-label="The pair’s score"
      className="grid content-start gap-2.5 rounded-lg bg-panel px-5 py-4"
    >
      <p className={`flex items-baseline justify-between font-serif ${droppedIfStrict ? "text-noisy" : "text-clean"}`}>
        <span className="text-2xl font-semibold first-letter:uppercase">
          {pair.flaw ? FLAW_LABELS[pair.flaw] : labelOf(pair)}
        </span>{" "}
        {pair.flaw ? (
          <span className="shrink-0 font-sans text-xs text-muted tabular-nums">
            tagger’s score {pair.score.toFixed(2)}
          </span>
        ) : (
          <span className="text-4xl tabular-nums">{pair.score.toFixed(2)}</span>
        )}
      </p>
      <div aria-hidden className="relative mt-1 flex h-1.5 gap-0.5">
        <span className="rounded-l-full bg-clean/35" style={{ width: at(DIVERGENT_ABOVE) }} />
        <span className="bg-noisy/25" style={{ width: at(safe - DIVERGENT_ABOVE) }} />
        <span className="grow rounded-r-full bg-noisy/60" />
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
      <p className="text-xs text-muted">
        <b className="font-semibold text-text">
          {dropped
            ? "The filter drops it."
            : droppedIfStrict
              ? "Only the strict filter drops it."
              : "The filter keeps it."}
        </b>{" "}
        {calibratedOn
          ? `The score is the chance of any difference in meaning, as calibrated on ${calibratedOn}.`
          : "This tagger’s score ranks pairs, and is no probability."}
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
