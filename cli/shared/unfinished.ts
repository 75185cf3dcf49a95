import { readFileSync } from "node:fs";
import { packagePath } from "../../lib/node/home.ts";
import { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import { endProgress } from "./progress.ts";
import type { OpenedSetup } from "./translating.ts";

/** All of a model that decides a result. A manifest holds the checksums of its weights. */
export function modelJob({ model, task, probes, translator }: OpenedSetup): object {
  const { manifest, encoder } = model;
  return {
    manifest,
    direction: task,
    probes,
    decoder: translator?.decoder.manifest,
    backend: encoder.runtime.backend,
    rounds: encoder.roundsInputs || undefined,
  };
}

/** The work that an earlier run of this job left, or the place for this run's. It says which. */
export async function openUnfinished(output: string, job: object): Promise<UnfinishedWork> {
  // Another release may compute otherwise.
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
  const work = await UnfinishedWork.beside(output, { version, job });
  endProgress();
  if (work.hasWork()) console.error(`Going on from the work saved in ${work.folder}`);
  for (const other of work.others()) {
    console.error(`${other} is unfinished work of another corpus, model or settings. It is not used, and stays.`);
  }
  return work;
}
