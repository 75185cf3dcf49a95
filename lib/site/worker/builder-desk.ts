import type { OnProgress } from "../../base/progress.ts";
import type { Runtime } from "../../model/engine/runtime.ts";
import { browserStore } from "../hub/browser-store.ts";
import { withBuildLock } from "../hub/build-lock.ts";
import { type Inspection, ModelBuilder, type ModelSource } from "../hub/model-builder.ts";
import { loadWebRuntime } from "./runtime.ts";
import { WatchedWorker } from "./watched-worker.ts";

const TELL_EVERY_MS = 100;

/** A download tells of every chunk, which is more than a page can draw. */
function seldom(tell: OnProgress): OnProgress {
  let last = { stage: "", time: 0 };
  return (progress) => {
    const { stage, done, total } = progress;
    if (stage === last.stage && done < total && performance.now() - last.time < TELL_EVERY_MS) return;
    last = { stage, time: performance.now() };
    tell(progress);
  };
}

async function freeBytes(): Promise<number | undefined> {
  const { quota, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => undefined)) ?? {};
  return quota === undefined ? undefined : Math.max(0, quota - usage);
}

/** The Worker that adds a model. It is stopped by ending it, and a build ends it too, since WASM memory never shrinks. */
export class BuilderDesk extends WatchedWorker {
  private builder!: ModelBuilder;
  private runtime?: Promise<Runtime>;

  open(hub: string): void {
    // Never WebGPU: only WASM gives the same numbers on every machine.
    const runtime = (): Promise<Runtime> => (this.runtime ??= loadWebRuntime("wasm"));
    this.builder = new ModelBuilder({ hub, store: browserStore, withLock: withBuildLock, runtime, freeBytes });
  }

  inspect(source: ModelSource, tell: OnProgress): Promise<Inspection> {
    return this.builder.inspect(source, seldom(tell));
  }

  add(source: ModelSource, tell: OnProgress): Promise<string> {
    return this.builder.add(source, seldom(tell));
  }

  addDecoder(id: string, tell: OnProgress): Promise<void> {
    return this.builder.addDecoder(id, seldom(tell));
  }
}
