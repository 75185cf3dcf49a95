// The entry of one of `withLanes`'s threads. It answers batches in order, until it is sent null.

import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { Encoder } from "../../model/engine/encoder.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import type { LaneData } from "./encoder-lanes.ts";

const { manifest, root, threads } = workerData as LaneData;
const encoder = await Encoder.load(manifest, new ModelFolder(root).read, await nodeRuntime(threads));
for await (const [sequences] of on(parentPort!, "message")) {
  if (!sequences) break;
  const encodings = await encoder.encode(sequences);
  const buffers = encodings.flatMap(({ states }) => states.map(({ data }) => data.buffer as ArrayBuffer));
  parentPort!.postMessage(encodings, [...new Set(buffers)]);
}
await encoder.release();
