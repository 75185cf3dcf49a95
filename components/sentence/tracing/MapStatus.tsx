import type { JSX } from "react";
import { duration } from "../../../lib/base/format.ts";
import { useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { allowMap, isDue, useTracing } from "../../../lib/site/stores/sentence/tracing.ts";
import { whyNoShares } from "../../../lib/tracing/readings/maps.ts";
import { gridOf, isComplete, type TraceMap } from "../../../lib/tracing/trace.ts";

const NAMES: Record<TraceMap, string> = {
  words: "the patching map",
  knockouts: "the knock-outs",
  parts: "the heads’ patches",
};

/** What a map still costs, with the button that starts or stops it. Nothing once it is whole. */
export function MapProgress({ map }: { map: TraceMap }): JSX.Element | null {
  const state = useTracing();
  const { trace, seconds, outdated, running } = state;
  if (!trace || outdated || whyNoShares(trace) || isComplete(trace, map)) return null;
  const due = isDue(state, map);
  const action = due ? "Stop" : gridOf(trace, map) ? "Go on" : "Compute";
  return (
    <span className="flex items-center gap-2 text-xs text-muted">
      <button className="button" aria-label={`${action}: ${NAMES[map]}`} onClick={() => allowMap(map, !due)}>
        {action}
      </button>
      About {duration(seconds![map])}
      {running === map && " left"}
    </span>
  );
}

/** Why a panel has no chart. `map` is the one that it needs, if any. */
export function NoChart({ map }: { map?: TraceMap }): JSX.Element {
  const problem = useSentence((state) => state.problem);
  const text = useTracing((state) => {
    const { trace, failure } = state;
    if (problem) return "Nothing to measure yet.";
    if (failure) return "The trace stopped.";
    if (!trace || state.outdated) return "The damage is on its way…";
    if (!map) return "This needs an error to follow.";
    const reason = whyNoShares(trace);
    if (reason) return reason;
    if (isDue(state, map)) return "Waiting for its turn…";
    return state.allowed[map] === false
      ? "It was stopped."
      : "This takes a while for such a sentence, so it waits until you ask.";
  });
  return <p>{text}</p>;
}
