import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import { canonicalMasking } from "../../../model/mask.ts";
import type { Translation } from "../../../model/translate/translation.ts";
import { Superseded } from "../../client/connection.ts";
import { translationSupervisor } from "../../client/supervisors.ts";
import type { DeskRequest } from "../../worker/translation-desk.ts";
import { useAttack } from "./attack.ts";
import { type SentenceState, translationChoice, useSentence } from "./sentence.ts";

export interface TranslationRow {
  name: "clean" | "noisy" | "cleanMasked" | "masked" | "patched";
  /** Null until its first word. */
  translation: Translation | null;
  finished: boolean;
}

export const useTranslations = create<{ rows: TranslationRow[]; failure: string | null }>(() => ({
  rows: [],
  failure: null,
}));

/** So that a translation is not started for each key of a word. */
const PAUSE_MS = 250;

interface Wanted {
  name: TranslationRow["name"];
  key: string;
  request: DeskRequest;
}

/** By key. Only the last view's are kept, which spares two of three when a head is toggled. */
let finished = new Map<string, Translation>();
let wantedKeys = "";
const latest = new Latest();

function wantedRows(state: SentenceState): Wanted[] {
  const { view, resolved, problem } = state;
  const { clean = "", noisy = "", mask, maskBoth, patch, translate } = view;
  const masking = canonicalMasking(view);
  if (!translate || !resolved?.translates || resolved.awaited || problem) return [];
  const requests = {
    clean: { text: clean },
    noisy: { text: noisy },
    ...(mask.length > 0 && maskBoth && { cleanMasked: { text: clean, ...masking } }),
    ...(mask.length > 0 && { masked: { text: noisy, ...masking } }),
    ...(patch && { patched: { clean, noisy, ...masking, patch } }),
  };
  return Object.entries<DeskRequest>(requests).map(([name, request]) => ({
    name: name as Wanted["name"],
    key: JSON.stringify([resolved.pack, translationChoice(state), request]),
    request,
  }));
}

async function translate(wanted: Wanted[]): Promise<void> {
  const signal = latest.begin();
  const partial = new Map<string, Translation>();
  const show = (): void =>
    useTranslations.setState({
      failure: null,
      rows: wanted.map(({ name, key }) => ({
        name,
        translation: finished.get(key) ?? partial.get(key) ?? null,
        finished: finished.has(key),
      })),
    });
  finished = new Map([...finished].filter(([key]) => wanted.some((row) => row.key === key)));
  show();
  const missing = [...new Map(wanted.map(({ key, request }) => [key, request]))].filter(([key]) => !finished.has(key));
  // The search has the Worker to itself.
  if (useAttack.getState().running) return;
  void translationSupervisor.ifReady((desk) => desk.stop());
  if (missing.length === 0) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (signal.aborted) return;

  const state = useSentence.getState();
  const onPartial = proxy((index: number, soFar: Translation) => {
    partial.set(missing[index][0], soFar);
    if (!signal.aborted) show();
  });
  const requests = missing.map(([, request]) => request);
  try {
    const results = await translationSupervisor.run(state.resolved!.pack, async (desk) =>
      !signal.aborted ? desk.translate(translationChoice(state), requests, onPartial) : null,
    );
    results?.forEach((translation, index) => finished.set(missing[index][0], translation));
    if (!signal.aborted) show();
  } catch (error) {
    if (!signal.aborted && !(error instanceof Superseded)) useTranslations.setState({ failure: messageOf(error) });
  }
}

export function retryTranslations(): void {
  void translate(wantedRows(useSentence.getState()));
}

/** Keeps the translations up to date with the view, until the function that it gives is called. */
export function followView(): () => void {
  function update(): void {
    const state = useSentence.getState();
    const wanted = wantedRows(state);
    const keys = JSON.stringify([useAttack.getState().running, wanted.map(({ key }) => key)]);
    if (keys === wantedKeys) return;
    wantedKeys = keys;
    void translate(wanted);
  }
  update();
  const stops = [useSentence.subscribe(update), useAttack.subscribe(update)];
  return () => {
    for (const stop of stops) stop();
    latest.stop();
    wantedKeys = "";
    useTranslations.setState({ rows: [], failure: null });
  };
}
