import type { Encoding } from "../analysis/encoding.ts";
import { formatMask } from "../analysis/mask.ts";
import type { Sequence } from "./batch.ts";
import type { Encoder } from "./encoder.ts";

/** An analysis uses up to four passes: each sentence with and without the mask. */
const KEPT_PASSES = 8;

interface Pass {
  sequence: Sequence;
  encoding: Encoding;
}

function depthOf({ encoding }: Pass): number {
  return encoding.sweeps.length;
}

/** How many of a kept pass's layers also hold for `wanted`. */
function sharedLayers({ sequence: kept, encoding }: Pass, wanted: Sequence): number {
  const sameSweep = JSON.stringify(kept.swept ?? []) === JSON.stringify(wanted.swept ?? []);
  if (!sameSweep || String(kept.ids) !== String(wanted.ids)) return 0;
  const maskAt = ({ mask = [] }: Sequence, layer: number): string =>
    formatMask(mask.filter((head) => head.layer === layer));
  const firstChange = encoding.sweeps.findIndex((_, index) => maskAt(kept, index + 1) !== maskAt(wanted, index + 1));
  return firstChange < 0 ? encoding.sweeps.length : firstChange;
}

/** Keeps the latest passes, so that an edit reruns one sentence and a mask change only the layers from it on. */
export class PassCache {
  /** Most recently used first. */
  private passes = new Map<string, Pass>();

  constructor(private readonly encoder: Pick<Encoder, "encode" | "network">) {}

  async encode(sequences: readonly Sequence[]): Promise<Encoding[]> {
    const keys = sequences.map(({ ids, mask = [], swept = [] }) => JSON.stringify([ids, formatMask(mask), swept]));
    const jobs = new Map(keys.map((key, index) => [key, this.startJob(sequences[index])]));
    const unfinished = [...jobs.values()].filter((job) => depthOf(job) < this.encoder.network.layers);
    for (const depth of new Set(unfinished.map(depthOf))) {
      const batch = unfinished.filter((job) => depthOf(job) === depth);
      const begun = depth > 0 ? batch.map(({ encoding }) => encoding) : undefined;
      const encodings = await this.encoder.encode(
        batch.map(({ sequence }) => sequence),
        begun,
      );
      batch.forEach((job, index) => (job.encoding = encodings[index]));
    }
    this.passes = new Map([...jobs, ...[...this.passes].filter(([key]) => !jobs.has(key))].slice(0, KEPT_PASSES));
    return keys.map((key) => jobs.get(key)!.encoding);
  }

  /** A pass with as many layers done as any kept pass can give it. */
  private startJob(sequence: Sequence): Pass {
    const job: Pass = { sequence, encoding: { states: [], sweeps: [] } };
    for (const pass of this.passes.values()) {
      const layers = sharedLayers(pass, sequence);
      const { states, sweeps } = pass.encoding;
      if (layers > depthOf(job))
        job.encoding = { states: states.slice(0, layers + 1), sweeps: sweeps.slice(0, layers) };
    }
    return job;
  }
}
