import type { InferenceSession, InferenceSessionFactory, Tensor, TensorConstructor } from "onnxruntime-common";

export type Backend = "native" | "wasm" | "webgpu";

/** ONNX Runtime as the host loaded it. The engine imports none itself, so page and command line share its code. */
export interface Runtime {
  backend: Backend;
  InferenceSession: InferenceSessionFactory;
  Tensor: TensorConstructor;
  sessionOptions: InferenceSession.SessionOptions;
  /** On a GPU: fetches outputs that were left there, with one wait for them all, and frees them. */
  readBack?(tensors: readonly Tensor[]): Promise<Float32Array[]>;
}
