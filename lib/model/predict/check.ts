import { tabulate } from "../../base/arrays.ts";
import { matrix } from "../../base/matrix.ts";
import { roundsInputs } from "../engine/arithmetic.ts";
import { OutputLayer } from "../engine/decoder/output-layer.ts";
import type { Runtime } from "../engine/runtime.ts";
import { checkSamples, recordSamples } from "../engine/self-check.ts";
import type { Network, Output, PredictionParts, ReadFile } from "../pack/manifest.ts";

const [ROWS, TOKENS] = [2, 16];

/** The logits of tokens from all over the table, and their totals, for a fixed input. */
async function sample(layer: OutputLayer, { width }: Network, { table }: Output): Promise<number[][]> {
  const states = matrix(
    ROWS,
    width,
    Float32Array.from({ length: ROWS * width }, (_, index) => Math.sin(index ** 2)),
  );
  const stride = Math.max(1, Math.floor(((table.files.length - 1) * table.rowsPerFile) / TOKENS));
  const named = tabulate(TOKENS, (index) => index * stride);
  const predictions = await layer.predict(states, 1, [named, named]);
  return predictions.map(({ logits, logTotal }) => [...named.map((id) => logits.get(id)!), logTotal]);
}

export async function recordOutputCheck(
  network: Network,
  output: Output,
  read: ReadFile,
  runtime: Runtime,
): Promise<Pick<PredictionParts, "selfCheck" | "roundingNoise">> {
  const { expected, roundingNoise } = await recordSamples(
    (own) => OutputLayer.load({ network, output }, read, own),
    (layer) => sample(layer, network, output),
    runtime,
    { layers: output.table.files },
  );
  return { selfCheck: expected, roundingNoise };
}

export async function runOutputCheck(
  layer: OutputLayer,
  network: Network,
  { output, selfCheck, roundingNoise }: PredictionParts,
  runtime: Runtime,
): Promise<void> {
  checkSamples(
    await sample(layer, network, output),
    selfCheck,
    roundsInputs(runtime, output.table.files) && roundingNoise,
  );
}
