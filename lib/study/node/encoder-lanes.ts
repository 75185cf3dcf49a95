import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { sum, tabulate } from "../../base/arrays.ts";
import type { Encoding } from "../../model/encoding.ts";
import type { Sequence } from "../../model/engine/sequence.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { sizeOf } from "../../model/pack/weights.ts";
import { packagePath } from "../../node/home.ts";
import type { Setup } from "../../sentence/setup.ts";

/** One thread measures what the lanes encode, and cannot keep up with more. */
const MAX_LANES = 6;
/** Each lane holds its own fp32 copy of the weights. */
const MAX_WEIGHT_BYTES = 500e6;
/** For fewer sentences, the lanes take longer to start than they save. */
const MIN_SENTENCES = 128;
/** Enough that no lane waits while a chunk is planned. */
const BATCHES_AHEAD = 3;

export interface LaneData {
  manifest: Manifest;
  root: string;
  threads: number;
}

/** An encoder in a thread of its own. */
class Lane {
  pending = 0;
  private readonly worker: Worker;
  private readonly replies: AsyncIterator<unknown[]>;
  private readonly ended: Promise<unknown>;

  constructor(workerData: LaneData) {
    this.worker = new Worker(packagePath("dist/lib/study/node/encoder-lane.js"), { workerData, execArgv: [] });
    this.replies = on(this.worker, "message");
    this.ended = new Promise((resolve) => this.worker.on("exit", resolve));
  }

  async encode(sequences: readonly Sequence[]): Promise<Encoding[]> {
    this.pending++;
    this.worker.postMessage(sequences);
    const { value } = await this.replies.next();
    this.pending--;
    return value[0];
  }

  /** The native runtime does not survive being cut off in a run, so the lane is asked to end. */
  async close(): Promise<void> {
    this.worker.postMessage(null);
    await this.ended;
  }
}

function laneCount({ model, translator }: Setup, sentences: number): number {
  // A study that translates spends its time in the decoder, which takes every core.
  if (translator || sentences < MIN_SENTENCES || model.encoder.runtime.backend !== "native") return 0;
  const tensors = model.manifest.layers.flatMap((layer) => Object.values(layer.tensors));
  const bytes = 4 * sum(tensors.map(({ shape }) => sizeOf(shape)));
  return Math.min(availableParallelism(), MAX_LANES, Math.floor(MAX_WEIGHT_BYTES / bytes));
}

/**
 * Lends a study several encoders that each take whole batches, where that pays. No core then waits for another inside a
 * batch, or while a batch is measured.
 */
export async function withLanes<T>(
  setup: Setup,
  { sentences, models = new ModelFolder() }: { sentences: number; models?: ModelFolder },
  work: (setup: Setup) => Promise<T>,
): Promise<T> {
  const count = laneCount(setup, sentences);
  if (count < 2) return work(setup);
  const threads = Math.floor(availableParallelism() / count);
  const lanes = tabulate(count, () => new Lane({ manifest: setup.model.manifest, root: models.root, threads }));
  const encode = (sequences: readonly Sequence[]): Promise<Encoding[]> =>
    lanes.reduce((idlest, lane) => (lane.pending < idlest.pending ? lane : idlest)).encode(sequences);
  try {
    return await work({ ...setup, lanes: { encode, ahead: BATCHES_AHEAD * count } });
  } finally {
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}
