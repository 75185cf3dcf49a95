import type { Study } from "./study-file.ts";

const DECIDING = ["errors", "sure", "seed", "limit", "annotator", "columns", "shard"] as const;

/** Whether two studies measured the same sentences with the same errors. The order of a run is fixed, so a count tells. */
export function haveSameSentences(a: Study, b: Study): boolean {
  const sample = ({ corpus, sentences, settings }: Study): string =>
    JSON.stringify([corpus.sha256, sentences, ...DECIDING.map((key) => settings[key])]);
  return sample(a) === sample(b);
}
