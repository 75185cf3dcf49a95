import type { ParallelCorpus } from "../../../corpus/pairs.ts";
import { readJson } from "../../../node/files.ts";
import { packagePath } from "../../../node/home.ts";
import { phraseSample } from "../corrupt-corpus.ts";
import { type CorruptionResources, loadCorruptionResources } from "../resources.ts";
import type { CorruptionType } from "../types.ts";

/** What it takes to corrupt this corpus in these ways. */
export function corruptionResources(
  corpus: ParallelCorpus,
  types: readonly CorruptionType[],
): Promise<CorruptionResources> {
  return loadCorruptionResources(
    (path) => readJson(packagePath(`public/${path}`)),
    types.includes("phrase") || types.includes("name") ? phraseSample(corpus) : undefined,
  );
}
