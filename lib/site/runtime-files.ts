export type WebBackend = "wasm" | "webgpu";

export const RUNTIME_MOUNT = "runtime/";

/** The files of onnxruntime-web that each back end needs. A site serves them as they are, so only one pair is fetched. */
export const RUNTIME_FILES: Record<WebBackend, { script: string; binary: string }> = {
  wasm: { script: "ort.wasm.bundle.min.mjs", binary: "ort-wasm-simd-threaded.wasm" },
  webgpu: { script: "ort.webgpu.bundle.min.mjs", binary: "ort-wasm-simd-threaded.asyncify.wasm" },
};
