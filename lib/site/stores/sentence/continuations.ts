import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import { Superseded } from "../../client/connection.ts";
import { labSupervisor } from "../../client/supervisors.ts";
import type { Continued } from "../../worker/lab.ts";
import { awaitsModel, useSentence } from "./sentence.ts";

interface ContinuationState {
  /** Null until the analysis has its own. */
  continued: Continued | null;
  failure: string | null;
}

const NOTHING: ContinuationState = { continued: null, failure: null };

/** How a decoder-only model goes on from the analysed sentences. */
export const useContinuations = create<ContinuationState>(() => NOTHING);

/** So that none is started for each key of a word. */
const PAUSE_MS = 250;

const latest = new Latest();
/** What the continuations belong to. */
let shownKey = "";
let isAsked = false;

async function ask(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const { analysis, resolved } = useSentence.getState();
  if (signal.aborted) return;
  const { clean, noisy, mask, ablation, maskBoth } = analysis!;
  try {
    const continued = await labSupervisor.run(resolved!.pack, async (lab) =>
      signal.aborted ? null : lab.continue(resolved!.setup, { clean, noisy, mask, ablation, maskBoth }),
    );
    if (!signal.aborted) useContinuations.setState({ continued });
  } catch (error) {
    if (!signal.aborted && !(error instanceof Superseded)) useContinuations.setState({ failure: messageOf(error) });
  }
}

function update(): void {
  const state = useSentence.getState();
  const { model, clean, noisy, mask, ablation, maskBoth } = state.analysis ?? {};
  const key = JSON.stringify([model, clean, noisy, mask, ablation, maskBoth]);
  // They share the charts' Worker, where an analysis goes first and stops them.
  const waits = state.busy || model?.kind !== "causal" || awaitsModel(state);
  if (waits || key !== shownKey) {
    latest.stop();
    isAsked = false;
  }
  if (key !== shownKey) useContinuations.setState(NOTHING);
  shownKey = key;
  const { continued, failure } = useContinuations.getState();
  if (waits || isAsked || continued || failure) return;
  isAsked = true;
  void ask(latest.begin());
}

export function retryContinuations(): void {
  shownKey = "";
  update();
}

/** Keeps the continuations up to date with the analysis, until the function that it gives is called. */
export function followContinuations(): () => void {
  retryContinuations();
  const stop = useSentence.subscribe(update);
  return () => {
    stop();
    latest.stop();
  };
}
