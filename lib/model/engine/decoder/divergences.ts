import type { InferenceSession, Tensor } from "onnxruntime-common";
import { free, tabulate } from "../../../base/arrays.ts";
import type { Network, Output, ReadFile } from "../../pack/manifest.ts";
import { type Anchors, passAnchorFeeds, UNANCHORED } from "../anchors.ts";
import { arithmeticOf } from "../arithmetic.ts";
import { createSession } from "../graph.ts";
import type { Runtime } from "../runtime.ts";
import { divergenceGraph } from "./graphs.ts";
import { logAddExp } from "./output-layer.ts";
import { outputWeights } from "./output-weights.ts";

/** The table is run in parts of this many tokens, whose logits stay in the processor's cache. */
const TOKENS_PER_PART = 2048;
/** Each part is a session, and natively each session has threads of its own. */
const MOST_PARTS = 32;

/** From last states, passes × steps × width, to how far each pass's predictions lie from its reference's. */
export class Divergences {
  private constructor(
    private readonly runtime: Runtime,
    private readonly parts: InferenceSession[],
  ) {}

  static async load(network: Network, output: Output, read: ReadFile, runtime: Runtime): Promise<Divergences> {
    const arithmetic = await arithmeticOf(runtime);
    const { files, rowsPerFile } = output.table;
    const tokens = Math.max(TOKENS_PER_PART, (files.length * rowsPerFile) / MOST_PARTS);
    const parts: InferenceSession[] = [];
    for await (const { bytes, tensors } of outputWeights(output, read, tokens * network.width)) {
      parts.push(await createSession(runtime, divergenceGraph({ network, tensors, output, arithmetic }), bytes));
      free(bytes);
    }
    return new Divergences(runtime, parts);
  }

  async release(): Promise<void> {
    for (const session of this.parts) await session.release();
  }

  /** By pass, then step. KL(p ‖ q) is the mean under p of the logits' difference, less that of their log totals. */
  async measure(states: Tensor, anchors: Anchors, pause?: () => Promise<void> | void): Promise<number[][]> {
    const [passes, steps] = states.dims;
    const feeds = { ...passAnchorFeeds(this.runtime, anchors), states };
    const references = Int32Array.from(anchors, (anchor, pass) =>
      anchor === UNANCHORED || anchors.includes(pass) ? pass : anchor,
    );
    const parts: { logTotals: Float64Array; expected: Float32Array }[] = [];
    for (const session of this.parts) {
      await pause?.();
      const outputs = await session.run({ ...feeds, references: new this.runtime.Tensor(references, [passes]) });
      const [best, peak, expected] = [outputs.best, outputs.peak, outputs.expected].map(
        ({ data }) => data as Float32Array,
      );
      parts.push({ expected, logTotals: Float64Array.from(best, (logit, index) => logit - Math.log(peak[index])) });
    }
    const logTotals = tabulate(passes * steps, (index) =>
      parts.reduce((total, part) => logAddExp(total, part.logTotals[index]), -Infinity),
    );
    return tabulate(passes, (pass) =>
      tabulate(steps, (step) => {
        const [p, q] = [references[pass] * steps + step, pass * steps + step];
        let divergence = logTotals[q] - logTotals[p];
        for (const part of parts)
          divergence += Math.exp(part.logTotals[p] - logTotals[p]) * (part.expected[p] - part.expected[q]);
        return divergence;
      }),
    );
  }
}
