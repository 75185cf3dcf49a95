import { type Remote, wrap } from "comlink";
import { messageOf } from "../../base/errors.ts";
import { DownloadError } from "../fetch.ts";
import type { BuilderDesk } from "../worker/builder-desk.ts";

/** One builder's Worker. A call to it fails if it dies, where comlink alone would wait for ever. */
export class BuilderWorker {
  isEnded = false;
  private readonly worker = new Worker(new URL("../../../workers/builder.ts", import.meta.url));
  private readonly desk = wrap<BuilderDesk>(this.worker);
  private readonly opened: Promise<void>;
  private fail!: (reason: unknown) => void;
  private readonly ending = new Promise<never>((_, reject) => (this.fail = reject));

  constructor(hub: string) {
    this.ending.catch(() => {});
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      const cause = event.message || "its script could not be downloaded";
      this.end(new DownloadError(`The Worker that adds models stopped: ${cause}. Try again.`));
    });
    this.opened = this.desk.open(hub).then(() => this.watchForDeath());
  }

  /** An abort ends the Worker, since a build computes for seconds on end without hearing anything. */
  async call<T>(work: (desk: Remote<BuilderDesk>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const stop = (): void => this.end(signal!.reason);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    try {
      return await Promise.race([this.ending, this.opened.then(() => work(this.desk))]);
    } catch (error) {
      // Errors cross from a Worker by name, not by class.
      if (this.isEnded || /^(User|Download)Error$/.test((error as Error | null)?.name ?? "")) throw error;
      const cause = messageOf(error).replace(/\.$/, "");
      throw new Error(
        `The model could not be built in this browser: ${cause}. Close other tabs and try again, or use errata add.`,
        { cause: error },
      );
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  end(reason?: unknown): void {
    this.isEnded = true;
    this.worker.terminate();
    this.fail(reason);
  }

  private async watchForDeath(): Promise<void> {
    // Locks are missing on plain http, and refused where storage is blocked.
    if (!(await navigator.locks?.query().catch(() => null))) return;
    const name = `errata-${Math.random()}`;
    await this.desk.holdLock(name);
    const death =
      "The Worker that adds models ended without warning, most likely for lack of memory. Close other tabs, and try again.";
    void navigator.locks.request(name, () => this.end(new Error(death)));
  }
}
