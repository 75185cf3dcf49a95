import { proxy, type Remote, wrap } from "comlink";
import { DownloadError } from "../fetch.ts";
import type { WebBackend } from "../runtime-files.ts";
import type { HostEvent, PackChoice, WorkerHost } from "../worker/worker-host.ts";

/** The page closed a Worker on purpose while a call was in flight. */
export class Superseded extends Error {}

/** How browsers and the bundler say that a Worker's script, or one that it imports later, did not arrive. */
const SCRIPT_FAILURE = /importScripts|NetworkError|ChunkLoadError|Failed to load chunk/;

/** A Worker remembers that an import failed, so it takes a new one to try again. */
export class ScriptError extends DownloadError {
  constructor(cause: unknown) {
    super("Could not download the script that runs the model: the connection failed or was cut.", { cause });
  }
}

function explained(error: unknown): unknown {
  const isScripts =
    error instanceof Error && !/^(User|Download)Error$/.test(error.name) && SCRIPT_FAILURE.test(String(error));
  return isScripts ? new ScriptError(error) : error;
}

/** One Worker. A call to it fails if it dies, where comlink alone would wait for ever. */
export class Connection<Host extends WorkerHost> {
  /** Gives the number of threads once the pack has loaded and passed its self-check. */
  readonly ready: Promise<number>;
  private readonly host: Remote<WorkerHost>;
  private readonly inFlight = new Set<(error: Error) => void>();
  private ending: Error | null = null;

  constructor(
    private readonly worker: Worker,
    readonly pack: PackChoice,
    readonly backend: WebBackend,
    private readonly onEvent: (event: HostEvent) => void,
  ) {
    this.host = wrap(worker);
    worker.addEventListener("error", (event) => {
      const { message } = event;
      // An error with no message is that of the Worker's first script.
      if (message && !SCRIPT_FAILURE.test(message)) return this.receive({ kind: "fault", message });
      event.preventDefault();
      this.close(new ScriptError(message));
    });
    this.ready = this.call(async () => {
      await this.watchForDeath();
      return this.host.open(pack, backend, proxy(this.receive));
    });
  }

  call<T>(work: (host: Remote<Host>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.inFlight.add(reject);
      work(this.host as Remote<Host>)
        .then(resolve, (error: unknown) => reject(explained(error)))
        .finally(() => this.inFlight.delete(reject));
    });
  }

  close(reason: Error = new Superseded()): void {
    this.ending ??= reason;
    this.worker.terminate();
    for (const reject of this.inFlight) reject(this.ending);
  }

  private readonly receive = (event: HostEvent): void => {
    if (this.ending) return;
    if (event.kind === "fault") this.close(new Error(event.message));
    this.onEvent(event);
  };

  private async watchForDeath(): Promise<void> {
    const name = `errata-${Math.random()}`;
    // Locks are missing on plain http, and refused where storage is blocked.
    const allowed = await navigator.locks?.query().catch(() => null);
    if (!allowed) return;
    await this.host.holdLock(name);
    void navigator.locks.request(name, () => this.receive({ kind: "fault", message: "it ended without warning" }));
  }
}
