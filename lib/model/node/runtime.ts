import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { parseWith } from "../../base/parse.ts";
import type { Runtime } from "../engine/runtime.ts";

type Library = Pick<Runtime, "InferenceSession" | "Tensor">;

function loadNative(): Library | null {
  try {
    return createRequire(import.meta.url)("onnxruntime-node") as Library;
  } catch {
    // An optional dependency: it may be missing, or have no binary for this platform.
    return null;
  }
}

/** The page's runtime, which computes alike on every machine. */
export async function wasmRuntime(): Promise<Runtime> {
  const { InferenceSession, Tensor } = await import("onnxruntime-web");
  return { backend: "wasm", InferenceSession, Tensor, sessionOptions: { executionProviders: ["wasm"] } };
}

/** The native runtime, or WASM where that is not installed. `ERRATA_MATCH` makes it compute as a back end of the page does. */
export async function nodeRuntime(threads: number = availableParallelism()): Promise<Runtime> {
  const match = parseWith(z.enum(["wasm", "webgpu"]).optional(), process.env.ERRATA_MATCH || undefined, "ERRATA_MATCH");
  const arithmetic = match === "webgpu" ? "float" : undefined;
  const native = match === "wasm" ? null : loadNative();
  if (!native) return { ...(await wasmRuntime()), arithmetic };
  const { InferenceSession, Tensor } = native;
  return {
    backend: "native",
    arithmetic,
    InferenceSession,
    Tensor,
    sessionOptions: {
      // The runtime would count the host's cores, not those that a scheduler gave this job.
      intraOpNumThreads: threads,
      // Each of the many sessions would keep the most memory that it ever needed: 5 GB in a study of damage, for no speed.
      enableCpuMemArena: false,
      enableMemPattern: false,
      // Each layer has its own threads. Left spinning, they would take the cores from the next layer's, or another job's.
      extra: { session: { intra_op: { allow_spinning: "0" } } },
    },
  };
}
