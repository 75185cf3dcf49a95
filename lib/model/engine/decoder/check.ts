import { sum } from "../../../base/arrays.ts";
import { matrix } from "../../../base/matrix.ts";
import type { DecoderManifest } from "../../pack/decoder-manifest.ts";
import type { ReadFile } from "../../pack/manifest.ts";
import type { Runtime } from "../runtime.ts";
import { checkSamples, recordSamples } from "../self-check.ts";
import { Decoder } from "./decoder.ts";

/** A larger table of logits is not held whole while a decoder is built, which keeps a tab under 1 GB. */
const LARGE_TABLE_BYTES = 100e6;

const NAMED = [4, 9, 14, 21];
/** A step a row, a beam a column. Low ids, which every vocabulary has. */
const TOKENS = [[5], [11, 17], [8, 13]];

/** Samples the logits of a few steps, with padding and with beams that change places, as real ones have. */
async function sampleOutputs(decoder: Decoder): Promise<number[][]> {
  const { width } = decoder.manifest.network;
  const sources = [5, 3].map((rows) =>
    matrix(
      rows,
      width,
      Float32Array.from({ length: rows * width }, (_, index) => Math.sin(rows * index) / 8),
    ),
  );
  const cache = await decoder.begin(sources);
  const samples: number[][] = [];
  for (const [step, tokens] of TOKENS.entries()) {
    const beams = tokens.map((token, beam) => ({ token, parent: step < 2 ? 0 : 1 - beam, named: NAMED }));
    const predictions = (await decoder.step(cache, [beams, beams], 1)).flat();
    samples.push(
      predictions.flatMap(({ logits, logTotal }) => [
        logTotal,
        Math.max(...logits.values()),
        ...NAMED.map((id) => logits.get(id)!),
      ]),
    );
  }
  return samples;
}

type SelfCheck = Pick<DecoderManifest, "selfCheck" | "roundingNoise">;

export async function recordDecoderCheck(
  pack: Omit<DecoderManifest, "selfCheck">,
  read: ReadFile,
  runtime: Runtime,
  largeTableBytes = LARGE_TABLE_BYTES,
): Promise<SelfCheck> {
  const sparing = sum(pack.output.table.files.map(({ bytes }) => bytes)) > largeTableBytes;
  const { expected, roundingNoise } = await recordSamples(
    (own) => Decoder.load(pack, read, own, { sparing }),
    sampleOutputs,
    runtime,
    pack,
  );
  return { selfCheck: expected, roundingNoise };
}

export async function runDecoderCheck(decoder: Decoder, { selfCheck, roundingNoise }: SelfCheck): Promise<void> {
  checkSamples(await sampleOutputs(decoder), selfCheck, decoder.roundsInputs && roundingNoise);
}
