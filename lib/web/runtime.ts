import type * as Ort from "onnxruntime-common";
import { Graph } from "../engine/graph.ts";
import type { Runtime } from "../engine/runtime.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT, type WebBackend } from "./runtime-files.ts";
import { DownloadError, fetchBytes, siteUrl } from "./site.ts";

/** More threads than this only wait for each other on a sentence's few rows. */
const MAX_THREADS = 4;

export interface WebRuntime extends Runtime {
  threads: number;
  /** Once a session exists: resolves if the GPU is lost, and never on WASM. */
  deviceLost(): Promise<string>;
}

export async function loadWebRuntime(backend: WebBackend): Promise<WebRuntime> {
  const { script, binary } = RUNTIME_FILES[backend];
  const addressOf = (name: string): string => new URL(siteUrl(RUNTIME_MOUNT + name), location.origin).href;
  const ort = await (import(/* turbopackIgnore: true */ addressOf(script)) as Promise<typeof Ort>).catch(
    (error: unknown) => {
      throw new DownloadError(`Could not download ${RUNTIME_MOUNT + script}.`, { cause: error });
    },
  );
  // Threads share memory, which a page may do only if its host sends COOP and COEP.
  const threads = crossOriginIsolated && backend === "wasm" ? Math.min(MAX_THREADS, navigator.hardwareConcurrency) : 1;
  // Fetched by the runtime, the binary compiles as it arrives, and no copy of it stays in memory.
  Object.assign(ort.env.wasm, { wasmPaths: { wasm: addressOf(binary) }, numThreads: threads });
  ort.env.logLevel = "error";
  const runtime: WebRuntime = {
    backend,
    threads,
    InferenceSession: ort.InferenceSession,
    Tensor: ort.Tensor,
    sessionOptions: { executionProviders: [backend], logSeverityLevel: 3 },
    async deviceLost() {
      if (backend === "wasm") return new Promise(() => {});
      const device = (await ort.env.webgpu.device) as GPUDevice;
      return (await device.lost).message;
    },
  };
  await start(runtime).catch((error: unknown) => blameDownload(RUNTIME_MOUNT + binary, error));
  return runtime;
}

/** The runtime loads with its first session. An empty one lets that happen while the pack downloads. */
async function start({ InferenceSession, sessionOptions }: Runtime): Promise<void> {
  const graph = new Graph();
  graph.output("output", graph.op("Relu", [graph.input("input", "float32", [1])]));
  await (await InferenceSession.create(graph.serialize(), sessionOptions)).release();
}

/** The runtime reports a bad download as a crash. Throws the download's error if that was the cause, else the crash. */
async function blameDownload(path: string, crash: unknown): Promise<never> {
  if (WebAssembly.validate((await fetchBytes(path)) as BufferSource)) throw crash;
  throw new DownloadError(`Could not use ${path}: it is cut short, or this browser is too old for it.`);
}
