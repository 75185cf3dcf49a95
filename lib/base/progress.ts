/** How far one stage of a long job has come. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
  unit: "bytes" | "items";
}

export type OnProgress = (progress: Progress) => void;

/** A request to stop arrives as an event, which promises alone would never let in. */
export function letEventsIn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

const LISTEN_EVERY_MS = 30;

/** What a long job awaits between its steps: it lets events in now and then, and throws once the signal is aborted. */
export function listening(signal?: AbortSignal): () => Promise<void> {
  let listened = performance.now();
  return async () => {
    if (signal && performance.now() - listened >= LISTEN_EVERY_MS) {
      await letEventsIn();
      listened = performance.now();
    }
    signal?.throwIfAborted();
  };
}
