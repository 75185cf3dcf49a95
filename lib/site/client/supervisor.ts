import type { Remote } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { WebBackend } from "../runtime-files.ts";
import type { HostEvent, PackChoice, WorkerHost } from "../worker/worker-host.ts";
import { Connection, ScriptError, Superseded } from "./connection.ts";
import { dismiss, notify } from "./notices.ts";

export type WorkerStatus =
  | { phase: "idle" }
  | { phase: "loading"; model: string; progress: Progress | null }
  | { phase: "ready"; backend: WebBackend; threads: number };

/** One try on WebGPU, one on WASM, and one more for a fault that does not come back. */
const ATTEMPTS = 3;

/** That a Worker was replaced is old news once the new one answers, but it must stay long enough to be read. */
const READING_MS = 10_000;

/** Errors cross from a Worker by name, not by class. */
function isFault(error: Error): boolean {
  return !(error instanceof Superseded) && !["UserError", "DownloadError"].includes(error.name);
}

/** Keeps one Worker going: starts it when it is needed, and replaces it for another pack or after a fault. */
export class Supervisor<Host extends WorkerHost> {
  readonly useStatus = create<WorkerStatus>(() => ({ phase: "idle" }));
  private connection: Connection<Host> | null = null;
  private backend: Promise<WebBackend> | null = null;
  /** The notices of Workers that were replaced, until another has answered. */
  private replacements: string[] = [];

  constructor(
    private readonly spawn: () => Worker,
    private readonly chooseBackend: () => Promise<WebBackend>,
  ) {}

  /** Runs `work` in a Worker that holds the pack. After a fault it says so, and runs it again in another. */
  async run<T>(pack: PackChoice, work: (host: Remote<Host>) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const connection = this.connect(pack, await (this.backend ??= this.chooseBackend()));
      try {
        await connection.ready;
        const result = await connection.call(work);
        const past = this.replacements.splice(0);
        if (past.length > 0) setTimeout(() => dismiss(...past), READING_MS);
        return result;
      } catch (error) {
        if (error instanceof ScriptError) this.drop(connection);
        if (!isFault(error as Error)) throw error;
        this.drop(connection, messageOf(error));
        if (attempt < ATTEMPTS) continue;
        dismiss(...this.replacements.splice(0));
        throw new Error(`The model does not run here: ${messageOf(error)}`, { cause: error });
      }
    }
  }

  /** Work that can wait: it starts no Worker, and gives nothing if it fails. */
  async ifReady<T>(work: (host: Remote<Host>) => Promise<T>): Promise<T | undefined> {
    return this.useStatus.getState().phase === "ready" ? this.connection?.call(work).catch(() => undefined) : undefined;
  }

  /** Stops a download or a run of any other pack, which the user no longer waits for. */
  keepOnly({ model, precision }: PackChoice): void {
    const held = this.connection?.pack;
    if (held?.model !== model || held.precision !== precision) this.close();
  }

  close(): void {
    if (this.connection) this.drop(this.connection);
  }

  private connect(pack: PackChoice, backend: WebBackend): Connection<Host> {
    this.keepOnly(pack);
    if (this.connection) return this.connection;
    const { getState, setState } = this.useStatus;
    setState({ phase: "loading", model: pack.model, progress: null }, true);
    const opened: Connection<Host> = new Connection(this.spawn(), pack, backend, (event: HostEvent) => {
      if (event.kind === "warning") notify(event.message);
      else if (event.kind === "fault") this.drop(opened, event.message);
      else if (getState().phase === "loading") setState({ progress: event.progress });
    });
    opened.ready.then(
      (threads) => setState({ phase: "ready", backend, threads }, true),
      (error: Error) => this.drop(opened, isFault(error) ? error.message : undefined),
    );
    return (this.connection = opened);
  }

  /** WASM memory never shrinks and a fault may leave it corrupt, so a Worker is never mended, only replaced. */
  private drop(dropped: Connection<Host>, fault?: string): void {
    if (this.connection !== dropped) return;
    dropped.close();
    this.connection = null;
    this.useStatus.setState({ phase: "idle" }, true);
    if (fault === undefined) return;
    const cause = fault.replace(/\.$/, "");
    if (dropped.backend === "wasm") {
      this.replacements.push(`The model’s Worker stopped: ${cause}. A new one takes over.`);
      return notify(...this.replacements.slice(-1));
    }
    this.backend = Promise.resolve("wasm");
    notify(`WebGPU failed: ${cause}. The model runs on WASM instead.`);
  }
}
