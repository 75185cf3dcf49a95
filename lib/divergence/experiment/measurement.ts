import { type Experiment, EXPERIMENT_VERSION } from "./experiment-file.ts";
import type { Output } from "./outputs.ts";
import { resultsOf } from "./results.ts";
import { type Tally, tallyOutputs } from "./tally.ts";

export interface MeasurementNames {
  /** Of the model or system. */
  name: string;
  test: string;
  /** The code of the translations' language, which picks the stemmer and the conjunctions. */
  language: string;
}

/** A model's outputs on a test set. `name` is for messages. */
export interface Run {
  name: string;
  outputs: AsyncIterable<Output> | Iterable<Output>;
}

/** Measures one system, from a run for each of its seeds. */
export async function measureRuns(
  runs: readonly Run[],
  { name, test, language }: MeasurementNames,
): Promise<Experiment> {
  const tallies: Tally[] = [];
  for (const run of runs) tallies.push(await tallyOutputs(run.outputs, run.name, language));
  const [{ sentences, groups }] = tallies;
  return {
    version: EXPERIMENT_VERSION,
    kind: "measurement",
    language,
    seeds: runs.length,
    beams: [...groups.keys()],
    tests: [{ name: test, sentences }],
    conditions: [{ name, results: resultsOf(test, tallies) }],
  };
}
