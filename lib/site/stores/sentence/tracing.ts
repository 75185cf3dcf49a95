import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import {
  isComplete,
  isUnderNoise,
  type PartialTrace,
  type TraceMap,
  type TraceRequest,
} from "../../../tracing/trace.ts";
import type { TraceUpdate } from "../../../tracing/tracer.ts";
import { Superseded } from "../../client/connection.ts";
import { translationSupervisor } from "../../client/supervisors.ts";
import { useAttack } from "./attack.ts";
import { modelKind, type SentenceState, showsTrace, translationChoice, useSentence } from "./sentence.ts";
import { useTranslations } from "./translations.ts";

interface TracingState {
  trace: PartialTrace | null;
  /** It is of an earlier view, and stays until the new one's damage has come. */
  outdated: boolean;
  /** The damage, the controls and the words' rivals are all there. */
  measured: boolean;
  seconds: TraceUpdate["seconds"] | null;
  /** The user's word on a map of this pair: true to run it whatever it costs, and false if they stopped it. */
  allowed: Partial<Record<TraceMap, boolean>>;
  /** The map that is being computed. */
  running: TraceMap | null;
  failure: string | null;
}

const NOTHING: TracingState = {
  trace: null,
  outdated: false,
  measured: false,
  seconds: null,
  allowed: {},
  running: null,
  failure: null,
};
export const useTracing = create<TracingState>(() => NOTHING);

/** A map that would take longer waits to be asked for. */
const UNASKED_SECONDS = 20;
/** Lets the charts above and the translations, which hear of the same change, go first. */
const PAUSE_MS = 50;

const latest = new Latest();
/** What the maps belong to, what the controls belong to, and what the Worker was last asked. */
const keys = { pair: "", request: "", job: "" };

function requestOf(state: SentenceState): TraceRequest | null {
  const { view, resolved, problem } = state;
  const { clean = "", noisy = "", mask, ablation, tags, control, error } = view;
  if (!showsTrace(state) || resolved!.awaited || problem) return null;
  return { clean, noisy, mask, ablation, tags, control, controlled: error - 1 };
}

/** Whether a map runs without more ado, when its turn comes. */
export function isDue({ trace, seconds, allowed }: TracingState, map: TraceMap): boolean {
  return (
    trace !== null &&
    !isUnderNoise(trace) &&
    !isComplete(trace, map) &&
    (allowed[map] ?? seconds![map] <= UNASKED_SECONDS)
  );
}

/** The maps that the Worker should work on, none for the damage alone, or null if it should rest. */
function nextJob({ view, busy }: SentenceState): TraceMap[] | null {
  const state = useTracing.getState();
  const waits =
    busy || useAttack.getState().running || useTranslations.getState().rows.some(({ finished }) => !finished);
  if (waits || state.failure) return null;
  if (!state.measured) return [];
  const map = (["words", view.grid] as const).find((each) => isDue(state, each));
  return map ? [map] : null;
}

async function run(request: TraceRequest, maps: TraceMap[], signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (signal.aborted) return;
  const state = useSentence.getState();
  const show = (update: TraceUpdate): void =>
    void (!signal.aborted && useTracing.setState({ ...update, outdated: false }));
  try {
    const last = await translationSupervisor.run(state.resolved!.pack, async (desk) =>
      signal.aborted ? null : desk.trace(translationChoice(state), request, maps, proxy(show)),
    );
    if (signal.aborted) return;
    // Its reports come by another channel, and may still be on their way.
    latest.stop();
    keys.job = "";
    useTracing.setState(last ? { ...last, outdated: false, measured: true } : {});
  } catch (error) {
    if (!signal.aborted && !(error instanceof Superseded)) useTracing.setState({ failure: messageOf(error) });
  }
}

function update(): void {
  const state = useSentence.getState();
  const request = requestOf(state);
  const { clean, noisy, mask, ablation } = request ?? {};
  const pair = request
    ? JSON.stringify([
        state.resolved!.pack,
        state.resolved!.setup.source,
        state.resolved!.setup.target,
        clean,
        noisy,
        mask,
        ablation,
      ])
    : "";
  const asked = request ? pair + JSON.stringify(request) : "";
  if (asked !== keys.request) {
    const change = { measured: false, failure: null, ...(pair !== keys.pair && { outdated: true, allowed: {} }) };
    Object.assign(keys, { pair, request: asked });
    // That calls this again.
    return useTracing.setState(request ? change : NOTHING);
  }
  const maps = request && nextJob(state);
  const job = JSON.stringify(maps && [asked, maps]);
  if (job === keys.job) return;
  keys.job = job;
  const signal = latest.begin();
  void translationSupervisor.ifReady((desk) => desk.stopTracing());
  const running = maps?.[0] ?? null;
  // Once begun, a map goes on however its estimate changes.
  useTracing.setState(({ allowed }) => ({ running, allowed: running ? { ...allowed, [running]: true } : allowed }));
  if (maps) void run(request!, maps, signal);
}

export function allowMap(map: TraceMap, allowed: boolean): void {
  useTracing.setState((state) => ({ allowed: { ...state.allowed, [map]: allowed } }));
}

export function retryTracing(): void {
  useTracing.setState({ failure: null });
}

/** Keeps the trace up to date with the view, until the function that it gives is called. */
export function followTrace(): () => void {
  const stops = [useSentence, useAttack, useTranslations, useTracing].map((store) => store.subscribe(update));
  update();
  return () => {
    for (const stop of stops) stop();
    latest.stop();
    // With nothing to translate, the Worker would only hold a second copy of the model.
    if (modelKind(useSentence.getState()) !== "translate") translationSupervisor.close();
    void translationSupervisor.ifReady((desk) => desk.stopTracing());
    Object.assign(keys, { pair: "", request: "", job: "" });
    useTracing.setState(NOTHING);
  };
}
