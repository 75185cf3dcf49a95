import { tabulate } from "../../base/arrays.ts";
import type { EncoderParts, ReadFile } from "../pack/manifest.ts";
import { hasRotated } from "./arithmetic.ts";
import { Encoder } from "./encoder.ts";
import type { Arithmetic, Runtime } from "./runtime.ts";

const SAMPLES = 32;
/** Of a tensor's largest sample. Back ends that work agree a hundred times more closely. */
const TOLERANCE = 2e-3;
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

/** An encoder, a decoder or an output layer. */
interface Checked {
  release(): Promise<void>;
}

/** The largest difference, as a share of its tensor's largest sample. */
function deviation(outputs: number[][], expected: number[][]): number {
  return Math.max(
    ...expected.flatMap((values, output) => {
      const largest = Math.max(...values.map(Math.abs));
      return values.map((value, sample) => Math.abs(outputs[output][sample] - value) / (largest || 1));
    }),
  );
}

/** Samples with fp32 inputs, which every back end can match closely, and finds what rounding them to bytes adds. */
export async function recordSamples<Part extends Checked>(
  load: (runtime: Runtime) => Promise<Part>,
  sample: (part: Part) => Promise<number[][]>,
  runtime: Runtime,
  { layers }: Pick<EncoderParts, "layers">,
): Promise<{ expected: number[][]; roundingNoise?: number }> {
  async function sampleBy(arithmetic: Arithmetic): Promise<number[][]> {
    const part = await load({ ...runtime, arithmetic });
    return sample(part).finally(() => part.release());
  }
  const expected = (await sampleBy("float")).map((values) => values.map((value) => Number(value.toPrecision(6))));
  if (!hasRotated(layers)) return { expected };
  return { expected, roundingNoise: Number(deviation(await sampleBy("unsigned"), expected).toPrecision(2)) };
}

/** Another processor draws that noise anew, so it gets several times as much. `arithmeticOf` checks its integers exactly. */
export function checkSamples(outputs: number[][], expected: number[][], roundingNoise?: number | false): void {
  const allowed = typeof roundingNoise === "number" ? Math.max(0.1, 5 * roundingNoise) : TOLERANCE;
  if (!(deviation(outputs, expected) <= allowed)) throw new Error("it returned wrong numbers in the self-check");
}

type SelfCheck = Pick<EncoderParts, "selfCheck" | "roundingNoise">;

export async function recordSelfCheck(
  pack: Omit<EncoderParts, "selfCheck">,
  read: ReadFile,
  runtime: Runtime,
): Promise<SelfCheck> {
  // Low ids, so that the check needs only the first file of embeddings.
  const ids = [11, 5, 17, 8, 13, 4, 19, 7];
  const load = (own: Runtime): Promise<Encoder> => Encoder.load(pack, read, own);
  const { expected, roundingNoise } = await recordSamples(
    load,
    (encoder) => sampleOutputs(encoder, ids),
    runtime,
    pack,
  );
  return { selfCheck: { ids, expected }, roundingNoise };
}

/** Some GPUs return plausible wrong numbers, so no back end is trusted before it has passed this. */
export async function runSelfCheck(encoder: Encoder, { selfCheck, roundingNoise }: SelfCheck): Promise<void> {
  checkSamples(await sampleOutputs(encoder, selfCheck.ids), selfCheck.expected, encoder.roundsInputs && roundingNoise);
}
