/** How far one stage of a long job has come. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
  unit: "bytes" | "items";
}

export type OnProgress = (progress: Progress) => void;
