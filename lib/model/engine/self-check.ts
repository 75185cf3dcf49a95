import { tabulate } from "../../base/arrays.ts";
import type { Manifest } from "../pack/manifest.ts";
import type { Encoder } from "./encoder.ts";

type SelfCheck = Manifest["selfCheck"];

const SAMPLES = 32;
/** Of a tensor's largest sample. Back ends that work agree a hundred times more closely. */
const TOLERANCE = 2e-3;
/** The samples are recorded with fp32 inputs, and rounding those to bytes is noisy. `arithmeticOf` checks that part exactly. */
const INTEGER_TOLERANCE = 0.1;

/** Samples the last layer's states, sweep and attention, in a pass with padding and a mask, as real ones have. */
async function sampleOutputs(encoder: Encoder, ids: number[]): Promise<number[][]> {
  const [, { states, sweeps }] = await encoder.encode([
    { ids },
    { ids: ids.slice(2), mask: [{ layer: 1, head: 1 }], swept: [[1, 2]] },
  ]);
  const [{ withoutHead, attention }] = sweeps[sweeps.length - 1];
  return [states[states.length - 1], withoutHead, attention].map(({ data }) =>
    tabulate(SAMPLES, (sample) => data[Math.floor((sample * (data.length - 1)) / (SAMPLES - 1))]),
  );
}

export function roundSamples(outputs: number[][]): number[][] {
  return outputs.map((values) => values.map((value) => Number(value.toPrecision(6))));
}

export async function recordSelfCheck(encoder: Encoder): Promise<SelfCheck> {
  // Low ids, so that the check needs only the first file of embeddings.
  const ids = [11, 5, 17, 8, 13, 4, 19, 7];
  const outputs = await sampleOutputs(encoder, ids);
  return { ids, expected: roundSamples(outputs) };
}

/** Some GPUs return plausible wrong numbers, so no back end is trusted before it has passed this. */
export async function runSelfCheck(encoder: Encoder, { ids, expected }: SelfCheck): Promise<void> {
  checkSamples(await sampleOutputs(encoder, ids), expected, encoder.roundsInputs);
}

export function checkSamples(outputs: number[][], expected: number[][], roundsInputs: boolean): void {
  const matches = expected.every((values, output) => {
    const allowed = (roundsInputs ? INTEGER_TOLERANCE : TOLERANCE) * Math.max(...values.map(Math.abs));
    return values.every((value, sample) => Math.abs(outputs[output][sample] - value) <= allowed);
  });
  if (!matches) throw new Error("it returned wrong numbers in the self-check");
}
