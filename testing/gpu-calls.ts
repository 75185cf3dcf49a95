import type { Worker } from "@playwright/test";

export interface GpuCalls {
  dispatches: number;
  /** Each is a wait for the GPU. */
  readBacks: number;
  compilations: number;
  /** Bytes of buffers that were made, less those of them that were destroyed. */
  bufferBytes: number;
}

const WRAP = `{
  const calls = (globalThis.gpuCalls = { dispatches: 0, readBacks: 0, compilations: 0, bufferBytes: 0 });
  const after = ({ prototype }, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...values) {
      const result = original.apply(this, values);
      note(this, result);
      return result;
    };
  };
  const live = new WeakSet();
  after(GPUComputePassEncoder, "dispatchWorkgroups", () => calls.dispatches++);
  after(GPUComputePassEncoder, "dispatchWorkgroupsIndirect", () => calls.dispatches++);
  after(GPUBuffer, "mapAsync", () => calls.readBacks++);
  after(GPUQueue, "onSubmittedWorkDone", () => calls.readBacks++);
  after(GPUDevice, "createComputePipeline", () => calls.compilations++);
  after(GPUDevice, "createComputePipelineAsync", () => calls.compilations++);
  after(GPUDevice, "createBuffer", (_, buffer) => live.add(buffer) && (calls.bufferBytes += buffer.size));
  after(GPUBuffer, "destroy", (buffer) => live.delete(buffer) && (calls.bufferBytes -= buffer.size));
}`;

/** Wraps the WebGPU API in a Worker. The function that it gives counts the calls since it was last called. */
export async function watchGpu(worker: Worker): Promise<() => Promise<GpuCalls>> {
  await worker.evaluate(WRAP);
  return () =>
    worker.evaluate(`{
      const counted = { ...gpuCalls };
      for (const name in gpuCalls) gpuCalls[name] = 0;
      counted;
    }`);
}
