import type * as Ort from "onnxruntime-common";
import { Graph } from "../../model/engine/graph.ts";
import type { Runtime } from "../../model/engine/runtime.ts";
import { DownloadError, fetchBytes, siteUrl } from "../fetch.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT, type WebBackend } from "../runtime-files.ts";
import { readBack } from "./read-back.ts";

/** More threads than this only wait for each other on a sentence's few rows. */
const MAX_THREADS = 4;

const PROVIDERS = {
  wasm: { name: "wasm" },
  // Left to itself, the runtime waits after each layer to hear of errors. `gpuFault` listens for them instead.
  webgpu: { name: "webgpu", validationMode: "wgpuOnly" },
} as const;

export interface WebRuntime extends Runtime {
  threads: number;
  /** Once a session exists: gives the cause if the GPU is lost or refuses a command. Never resolves on WASM. */
  gpuFault(): Promise<string>;
}

/** `root` is the address of another site than the page's own. */
export async function loadWebRuntime(backend: WebBackend, root = ""): Promise<WebRuntime> {
  const { script, binary } = RUNTIME_FILES[backend];
  const addressOf = (name: string): string => new URL(siteUrl(root + RUNTIME_MOUNT + name), location.origin).href;
  const ort = await (
    import(/* webpackIgnore: true */ /* @vite-ignore */ addressOf(script)) as Promise<typeof Ort>
  ).catch((error: unknown) => {
    throw new DownloadError(`Could not download ${root + RUNTIME_MOUNT + script}.`, { cause: error });
  });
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
    sessionOptions: {
      executionProviders: [PROVIDERS[backend]],
      logSeverityLevel: 3,
    },
    gpuFault: () => new Promise(() => {}),
  };
  await start(runtime).catch((error: unknown) => blameDownload(root + RUNTIME_MOUNT + binary, error));
  if (backend === "wasm") return runtime;
  const device = async (): Promise<GPUDevice> => (await ort.env.webgpu.device) as GPUDevice;
  return {
    ...runtime,
    readBack: async (tensors) => readBack(await device(), tensors),
    gpuFault: async () => faultOf(await device()),
  };
}

function faultOf(device: GPUDevice): Promise<string> {
  return new Promise((resolve) => {
    void device.lost.then(({ message }) => resolve(`the GPU was lost (${message})`));
    device.addEventListener("uncapturederror", ({ error }) => resolve(`the GPU refused a command (${error.message})`));
  });
}

/** The runtime loads with its first session. An empty one lets that happen while the pack downloads. */
async function start({ InferenceSession, sessionOptions }: Runtime): Promise<void> {
  const graph = new Graph();
  graph.output("output", graph.op("Relu", [graph.input("input", "float32", [1])]));
  await (
    await InferenceSession.create(graph.serialize(), { ...sessionOptions, graphOptimizationLevel: "disabled" })
  ).release();
}

/** The runtime reports a bad download as a crash. Throws the download's error if that was the cause, else the crash. */
async function blameDownload(path: string, crash: unknown): Promise<never> {
  if (WebAssembly.validate((await fetchBytes(path)) as BufferSource)) throw crash;
  throw new DownloadError(`Could not use ${path}: it is cut short, or this browser is too old for it.`);
}
