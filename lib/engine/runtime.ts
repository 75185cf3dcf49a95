import type { InferenceSession, InferenceSessionFactory, TensorConstructor } from "onnxruntime-common";

export type Backend = "native" | "wasm" | "webgpu";

/** ONNX Runtime as the host loaded it. The engine imports none itself, so page and command line share its code. */
export interface Runtime {
  backend: Backend;
  InferenceSession: InferenceSessionFactory;
  Tensor: TensorConstructor;
  sessionOptions: InferenceSession.SessionOptions;
}
