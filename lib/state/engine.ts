import type { Remote } from "comlink";
import { create } from "zustand";
import { messageOf } from "../errors.ts";
import type { Progress } from "../progress.ts";
import type { Lab, LabEvent, PackChoice } from "../web/lab.ts";
import type { WebBackend } from "../web/runtime-files.ts";
import { Connection, Superseded } from "./connection.ts";
import { notify } from "./notices.ts";

export type EngineStatus =
  | { phase: "idle" }
  | { phase: "loading"; model: string; progress: Progress | null }
  | { phase: "ready"; backend: WebBackend; threads: number };

export const useEngine = create<EngineStatus>(() => ({ phase: "idle" }));
const setStatus = (status: EngineStatus): void => useEngine.setState(status, true);

/** One try on WebGPU, one on WASM, and one more for a fault that does not come back. */
const ATTEMPTS = 3;

let connection: Connection | null = null;
let preferred: Promise<WebBackend> | null = null;

/** WebGPU where a real adapter offers it. A software adapter is slower than WASM, and used only when asked for. */
async function chooseBackend(): Promise<WebBackend> {
  const asked = new URLSearchParams(location.search).get("backend");
  if (asked === "wasm") return "wasm";
  const adapter = await navigator.gpu?.requestAdapter().catch((error: unknown) => {
    notify(`WebGPU failed: ${messageOf(error)}. The model runs on WASM instead.`);
  });
  if (!adapter && asked === "webgpu") notify("This browser offers no WebGPU here, so the model runs on WASM.");
  return adapter && (asked === "webgpu" || !adapter.info.isFallbackAdapter) ? "webgpu" : "wasm";
}

/** WASM memory never shrinks and a fault may leave it corrupt, so a Worker is never mended, only replaced. */
function drop(dropped: Connection, fault?: string): void {
  if (connection !== dropped) return;
  dropped.close();
  connection = null;
  setStatus({ phase: "idle" });
  if (fault === undefined) return;
  const cause = fault.replace(/\.$/, "");
  if (dropped.backend === "wasm") return notify(`The model's Worker stopped: ${cause}. It was started again.`);
  preferred = Promise.resolve("wasm");
  notify(`WebGPU failed: ${cause}. The model runs on WASM instead.`);
}

function connect(pack: PackChoice, backend: WebBackend): Connection {
  keepOnly(pack);
  if (connection) return connection;
  setStatus({ phase: "loading", model: pack.model, progress: null });
  const opened: Connection = new Connection(pack, backend, (event: LabEvent) => {
    if (event.kind === "warning") notify(event.message);
    else if (event.kind === "fault") drop(opened, event.message);
    else if (useEngine.getState().phase === "loading")
      setStatus({ phase: "loading", model: pack.model, progress: event.progress });
  });
  opened.ready.then(
    (threads) => setStatus({ phase: "ready", backend, threads }),
    (error: Error) => drop(opened, isFault(error) ? error.message : undefined),
  );
  return (connection = opened);
}

/** Errors cross from the Worker by name, not by class. */
function isFault(error: Error): boolean {
  return !(error instanceof Superseded) && !["UserError", "DownloadError"].includes(error.name);
}

/** Runs `work` in the Worker that holds the pack. After a fault it says so, replaces the Worker and runs it again. */
export async function withLab<T>(pack: PackChoice, work: (lab: Remote<Lab>) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const current = connect(pack, await (preferred ??= chooseBackend()));
    try {
      await current.ready;
      return await current.call(work);
    } catch (error) {
      if (!isFault(error as Error)) throw error;
      drop(current, messageOf(error));
      if (attempt === ATTEMPTS) throw new Error(`The model does not run here: ${messageOf(error)}`, { cause: error });
    }
  }
}

/** Work that can wait: it starts no Worker, and gives nothing if it fails. */
export async function ifLabReady<T>(work: (lab: Remote<Lab>) => Promise<T>): Promise<T | undefined> {
  return useEngine.getState().phase === "ready" ? connection?.call(work).catch(() => undefined) : undefined;
}

/** Stops a download or a run of any other pack, which the user no longer waits for. */
export function keepOnly(pack: PackChoice): void {
  if (connection && (connection.pack.model !== pack.model || connection.pack.precision !== pack.precision))
    drop(connection);
}

export function closeLab(): void {
  if (connection) drop(connection);
}
