import type { Encoding } from "../encoding.ts";
import { formatMask } from "../mask.ts";
import { free } from "../../base/arrays.ts";
import type { Sequence } from "./batch.ts";
import type { Encoder } from "./encoder.ts";

/** Beside those of the latest call: enough to undo a change of the mask. */
const OLDER_PASSES = 5;

interface Pass {
  sequence: Sequence;
  encoding: Encoding;
}

/** All of a sequence but its mask. */
function keyOf({ ids, swept = [], read }: Sequence): string {
  return JSON.stringify([ids, swept, read]);
}

/** How many of a kept pass's layers also hold for `wanted`. */
function sharedLayers({ sequence: kept, encoding }: Pass, wanted: Sequence): number {
  if (keyOf(kept) !== keyOf(wanted)) return 0;
  const maskAt = ({ mask = [] }: Sequence, layer: number): string =>
    formatMask(mask.filter((head) => head.layer === layer));
  const firstChange = encoding.sweeps.findIndex((_, index) => maskAt(kept, index + 1) !== maskAt(wanted, index + 1));
  return firstChange < 0 ? encoding.sweeps.length : firstChange;
}

/** The arrays that hold some passes, by their buffer. Passes share them. A sweep lies in its layer's. */
function arraysOf(passes: Iterable<Pass>): Map<ArrayBufferLike, Float32Array> {
  return new Map([...passes].flatMap(({ encoding }) => encoding.states.map(({ data }) => [data.buffer, data])));
}

/** Keeps the latest passes, so that an edit reruns one sentence and a mask change only the layers from it on. */
export class PassCache {
  /** Most recently used first. */
  private passes = new Map<string, Pass>();
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(private readonly encoder: Pick<Encoder, "encode">) {}

  /** Calls take turns. Read each result before the next call, which may free its passes. */
  encode(sequences: readonly Sequence[]): Promise<Encoding[]> {
    const call = this.lastCall.then(() => this.encodeNow(sequences));
    this.lastCall = call.catch(() => {});
    return call;
  }

  private async encodeNow(sequences: readonly Sequence[]): Promise<Encoding[]> {
    const keys = sequences.map((sequence) => keyOf(sequence) + formatMask(sequence.mask ?? []));
    const wanted = new Map(keys.map((key, index) => [key, sequences[index]]));
    const distinct = [...wanted.values()];
    const encodings = await this.encoder.encode(
      distinct,
      distinct.map((sequence) => this.begun(sequence)),
    );
    const fresh = [...wanted].map(([key, sequence], index) => [key, { sequence, encoding: encodings[index] }] as const);
    const older = [...this.passes].filter(([key]) => !wanted.has(key));
    this.keep(new Map([...fresh, ...older.slice(0, OLDER_PASSES)]));
    return keys.map((key) => encodings[distinct.indexOf(wanted.get(key)!)]);
  }

  /** Left to the collector, dropped passes pile up to some 60 MB in a tab. */
  private keep(passes: Map<string, Pass>): void {
    const kept = arraysOf(passes.values());
    for (const [buffer, array] of arraysOf(this.passes.values())) if (!kept.has(buffer)) free(array);
    this.passes = passes;
  }

  /** As many layers as any kept pass can give. */
  private begun(sequence: Sequence): Encoding | undefined {
    let longest: Encoding | undefined;
    for (const pass of this.passes.values()) {
      const layers = sharedLayers(pass, sequence);
      const { states, sweeps } = pass.encoding;
      if (layers > (longest?.sweeps.length ?? 0))
        longest = { states: states.slice(0, layers + 1), sweeps: sweeps.slice(0, layers) };
    }
    return longest;
  }
}
