import { proxy, type Remote, wrap } from "comlink";
import type { Lab, LabEvent, PackChoice } from "../web/lab.ts";
import type { WebBackend } from "../web/runtime-files.ts";

/** The page closed a Worker on purpose while a call was in flight. */
export class Superseded extends Error {}

/** One Worker. A call to it fails if it dies, where comlink alone would wait for ever. */
export class Connection {
  /** Gives the number of threads once the pack has loaded and passed its self-check. */
  readonly ready: Promise<number>;
  private readonly worker = new Worker(new URL("../../workers/lab.ts", import.meta.url));
  private readonly lab: Remote<Lab> = wrap(this.worker);
  private readonly inFlight = new Set<(error: Error) => void>();
  private ending: Error | null = null;

  constructor(
    readonly pack: PackChoice,
    readonly backend: WebBackend,
    private readonly onEvent: (event: LabEvent) => void,
  ) {
    this.worker.addEventListener("error", ({ message }) =>
      this.receive({ kind: "fault", message: message || "its script did not load" }),
    );
    this.ready = this.call(async (lab) => {
      await this.watchForDeath();
      return lab.open(pack, backend, proxy(this.receive));
    });
  }

  call<T>(work: (lab: Remote<Lab>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.inFlight.add(reject);
      work(this.lab)
        .then(resolve, reject)
        .finally(() => this.inFlight.delete(reject));
    });
  }

  close(reason: Error = new Superseded()): void {
    this.ending ??= reason;
    this.worker.terminate();
    for (const reject of this.inFlight) reject(this.ending);
  }

  private readonly receive = (event: LabEvent): void => {
    if (this.ending) return;
    if (event.kind === "fault") this.close(new Error(event.message));
    this.onEvent(event);
  };

  private async watchForDeath(): Promise<void> {
    const name = `errata-${Math.random()}`;
    // Locks are missing on plain http, and refused where storage is blocked.
    const allowed = await navigator.locks?.query().catch(() => null);
    if (!allowed) return;
    await this.lab.holdLock(name);
    void navigator.locks.request(name, () => this.receive({ kind: "fault", message: "it ended without warning" }));
  }
}
