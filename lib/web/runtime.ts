import type * as Ort from "onnxruntime-common";
import type { Runtime } from "../engine/runtime.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT, type WebBackend } from "./runtime-files.ts";
import { DownloadError, fetchBytes, siteUrl } from "./site.ts";

/** More threads than this only wait for each other on a sentence's few rows. */
const MAX_THREADS = 4;

export interface WebRuntime extends Runtime {
  threads: number;
  /** Once a session exists: resolves if the GPU is lost, and never on WASM. */
  deviceLost(): Promise<string>;
  /** For a failed start: throws the error, or the download's if that was the cause. */
  blame(error: unknown): never;
}

export async function loadWebRuntime(backend: WebBackend): Promise<WebRuntime> {
  const { script, binary } = RUNTIME_FILES[backend];
  const address = new URL(siteUrl(RUNTIME_MOUNT + script), location.origin).href;
  const [ort, wasmBinary] = await Promise.all([
    (import(/* turbopackIgnore: true */ address) as Promise<typeof Ort>).catch((error: unknown) => {
      throw new DownloadError(`Could not download ${RUNTIME_MOUNT + script}.`, { cause: error });
    }),
    fetchBytes(RUNTIME_MOUNT + binary),
  ]);
  // Threads share memory, which a page may do only if its host sends COOP and COEP.
  const threads = crossOriginIsolated && backend === "wasm" ? Math.min(MAX_THREADS, navigator.hardwareConcurrency) : 1;
  Object.assign(ort.env.wasm, { wasmBinary, numThreads: threads });
  ort.env.logLevel = "error";
  return {
    backend,
    threads,
    InferenceSession: ort.InferenceSession,
    Tensor: ort.Tensor,
    sessionOptions: { executionProviders: [backend], logSeverityLevel: 3 },
    blame(error) {
      if (WebAssembly.validate(wasmBinary as BufferSource)) throw error;
      throw new DownloadError(
        `Could not use ${RUNTIME_MOUNT + binary}: it is cut short, or this browser is too old for it.`,
      );
    },
    async deviceLost() {
      if (backend === "wasm") return new Promise(() => {});
      const device = (await ort.env.webgpu.device) as GPUDevice;
      return (await device.lost).message;
    },
  };
}
