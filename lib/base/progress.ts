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
