import type { InferenceSession, InferenceSessionFactory, Tensor, TensorConstructor } from "onnxruntime-common";

export type Backend = "native" | "wasm" | "webgpu";

/** ONNX Runtime as the host loaded it. The engine imports none itself, so page and command line share its code. */
export interface Runtime {
  backend: Backend;
  InferenceSession: InferenceSessionFactory;
  Tensor: TensorConstructor;
  sessionOptions: InferenceSession.SessionOptions;
  /** Left out, it is found by a trial on first use. */
  arithmetic?: Arithmetic;
  /** On a GPU: fetches outputs that were left there, with one wait for them all, and frees them. */
  readBack?(tensors: readonly Tensor[]): Promise<Float32Array[]>;
}

/**
 * How a matrix of 8-bit weights is multiplied. With "signed" or "unsigned" bytes for the weights, the input is rounded
 * to bytes too; the two give the same numbers. With "float" it stays fp32, as a GPU wants it.
 */
export type Arithmetic = "signed" | "unsigned" | "float";

/**
 * What lengths are padded to a multiple of. On a CPU that is a whole vector, so that softmax adds in the same order in any
 * batch: rounding to bytes would magnify a difference in the last bit. A GPU compiles other shaders for an odd length.
 */
export const LENGTH_STEPS: Record<Backend, number> = { native: 16, wasm: 4, webgpu: 16 };
