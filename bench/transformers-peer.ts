import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { JSHandle } from "@playwright/test";
import { readBytes } from "../lib/node/files.ts";
import { errataHome, packagePath } from "../lib/node/home.ts";
import { askPython } from "../lib/node/python.ts";
import type { Site } from "../lib/site/node/site.ts";
import type * as Harness from "./browser/page.ts";
import type { TransformersPeer } from "./browser/transformers.ts";

/** The module of training/ that exports a checkpoint, and the folder that keeps its export. */
interface Export {
  module: string;
  name: string;
}

/** Installs transformers.js and exports the stock model, unless that is done. Gives the files that a page needs. */
export async function transformersFiles(
  checkpoint: string,
  { module, name }: Export = { module: "peers.export_encoder", name: "stock-encoder" },
): Promise<Site> {
  execSync("npm install --silent --ignore-scripts --no-package-lock --omit=optional", {
    cwd: packagePath("bench/peers"),
    stdio: "inherit",
  });
  const folder = join(errataHome(), "bench", name);
  if (!existsSync(join(folder, "config.json"))) {
    await askPython(module, { checkpoint, folder }).catch((cause: unknown) => {
      throw new Error("Cannot export the model. Run `uv sync --group peers` in training/.", { cause });
    });
  }
  const installed = (path: string): string => packagePath("bench/peers/node_modules", path);
  // Of its runtime's builds, the one that is fastest on a CPU.
  const runtime = installed("onnxruntime-web/dist/ort-wasm-simd-threaded");
  const files = [
    ["transformers.js", installed("@huggingface/transformers/dist/transformers.min.js")],
    ...["mjs", "wasm"].map((ending) => [`runtime.${ending}`, `${runtime}.${ending}`]),
    ...["config.json", "onnx/model.onnx", "onnx/model_quantized.onnx"].map((name) => [
      `encoder/${name}`,
      join(folder, name),
    ]),
  ];
  return new Map(files.map(([path, file]) => [`peers/${path}`, () => readBytes(file)]));
}

export interface TimedTransformers {
  /** Milliseconds for one batch of token ids, from the page's request to its answer. */
  pass(batch: number[][]): Promise<number>;
  /** An encoder's last state, or a decoder-only model's logits. */
  output(ids: number[]): Promise<number[]>;
}

/** Starts transformers.js in a Worker of a tab that was given `transformersFiles`. */
export async function openTransformers(
  harness: JSHandle<typeof Harness>,
  dtype: "fp32" | "q8",
  threads: number,
): Promise<TimedTransformers> {
  const worker = await harness.evaluateHandle(
    async ({ startWorker }, { dtype, threads }) => {
      const peer = startWorker<TransformersPeer>("transformers");
      await peer.open(dtype, threads);
      return { peer };
    },
    { dtype, threads },
  );
  return {
    pass: (batch) =>
      harness.evaluate(({ timed }, { worker, batch }) => timed(() => worker.peer.encode(batch)), { worker, batch }),
    output: (ids) => worker.evaluate(({ peer }, ids) => peer.encode([ids]).then(() => peer.lastOutput()), ids),
  };
}
