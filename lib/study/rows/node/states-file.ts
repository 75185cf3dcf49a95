import { safetensorsHeader } from "../../../model/checkpoint/node/safetensors.ts";
import type { Spool } from "./spool.ts";

/** Marks the file as ours, and says how it is laid out. */
export const STATES_METADATA = { errata: "states", version: "1" };

const bytesOf = ({ buffer, byteOffset, byteLength }: Float32Array | Int32Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A safetensors file of the rows' states. It reads them three times, so that it never holds them. */
export async function* encodeStates({ rows, statistics }: Spool): AsyncGenerator<Uint8Array> {
  const { means, deviations } = statistics!;
  const lines: number[] = [];
  for await (const { line } of rows()) lines.push(line);
  const ofOne = [means.rows, means.columns];
  const ofAll = { shape: [lines.length, ...ofOne] };
  yield safetensorsHeader(
    {
      line: { shape: [lines.length], dtype: "I32" },
      means: { shape: ofOne },
      deviations: { shape: ofOne },
      clean: ofAll,
      noisy: ofAll,
    },
    STATES_METADATA,
  );
  yield* [Int32Array.from(lines), means.data, deviations.data].map(bytesOf);
  for (const side of ["clean", "noisy"] as const) for await (const { states } of rows()) yield bytesOf(states![side]);
}
