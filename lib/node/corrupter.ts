import type { ParallelCorpus } from "../corpus/pairs.ts";
import { phraseSample } from "../noise/divergence/corrupt-corpus.ts";
import { type CorruptionResources, loadCorruptionResources } from "../noise/divergence/resources.ts";
import type { CorruptionType } from "../noise/divergence/types.ts";
import { readJson } from "./files.ts";
import { packagePath } from "./home.ts";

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
