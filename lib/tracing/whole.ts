import { listening, type OnProgress } from "../base/progress.ts";
import { gridOf, type Trace, TRACE_MAPS, type TraceMap, type TraceRequest } from "./trace.ts";
import type { Tracer, TraceUpdate } from "./tracer.ts";

export interface TraceOptions {
  /** If left out, all three. With none, the damage alone is measured, which is quick. */
  maps?: readonly TraceMap[];
  /** An abort rejects with the signal's reason. The same request then goes on from there. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

const STAGES: Record<TraceMap, string> = {
  words: "Patching words",
  knockouts: "Knocking out",
  parts: "Patching parts",
};

/** Runs a trace to its end. */
export async function traceWhole(tracer: Tracer, request: TraceRequest, options: TraceOptions = {}): Promise<Trace> {
  const { maps = TRACE_MAPS, signal, onProgress } = options;
  let last: TraceUpdate | undefined;
  for await (last of tracer.trace(request, maps, listening(signal))) {
    const { trace } = last;
    const map = maps.findLast((each) => gridOf(trace, each));
    const cells = map ? gridOf(trace, map)!.flat() : [];
    if (map)
      onProgress?.({
        stage: STAGES[map],
        done: cells.filter((cell) => cell !== null).length,
        total: cells.length,
        unit: "items",
      });
  }
  // An earlier call may have begun other maps.
  const unasked = (map: TraceMap): boolean => !maps.includes(map);
  return {
    ...(last!.trace as Trace),
    ...(unasked("words") && { patched: null }),
    ...(unasked("knockouts") && { knockedOut: null, knockedOutFeedForward: null }),
    ...(unasked("parts") && { patchedHeads: null, patchedFeedForward: null }),
  };
}
