import { sum } from "../../base/arrays.ts";
import { Latest } from "../../base/latest.ts";
import type { Progress } from "../../base/progress.ts";
import type { Runtime } from "../../model/engine/runtime.ts";
import { isHeldId } from "../../model/pack/held-id.ts";
import type { PackFile, Precision, ReadFile } from "../../model/pack/manifest.ts";
import { freeSeen } from "../free-seen.ts";
import type { WebBackend } from "../runtime-files.ts";
import { heldFiles } from "./held-files.ts";
import { PackFiles } from "./pack-files.ts";
import { loadWebRuntime } from "./runtime.ts";
import { WatchedWorker } from "./watched-worker.ts";

export interface PackChoice {
  model: string;
  precision: Precision;
}

export type HostEvent =
  { kind: "progress"; progress: Progress } | { kind: "warning"; message: string } | { kind: "fault"; message: string };

/** What a Worker fetches before it is ready, and how it loads that. */
export interface Contents {
  files: PackFile[];
  /** Those of them that the runtime copies, each before another file is read. */
  layers: PackFile[];
  /** Others that nothing holds once it has loaded. */
  spent?: PackFile[];
  load(read: ReadFile, runtime: Runtime): Promise<void>;
}

/** What every Worker does: it holds one pack on one back end, for as long as it lives. */
export abstract class WorkerHost extends WatchedWorker {
  protected files!: Pick<PackFiles, "read" | "store">;
  protected readonly jobs = new Latest();

  /** Gives the number of threads. */
  async open(pack: PackChoice, backend: WebBackend, tell: (event: HostEvent) => void): Promise<number> {
    this.files = isHeldId(pack.model)
      ? heldFiles(pack.model)
      : new PackFiles((message) => tell({ kind: "warning", message }));
    const described = this.contents(pack);
    const [runtime, { layers, spent = [], load }, fetched] = await Promise.all([
      loadWebRuntime(backend),
      described,
      described.then(({ files }) => this.fetchAll(files, tell)),
    ]);
    await load(this.handingOver(fetched, layers), runtime);
    for (const { sha256 } of spent) freeSeen(fetched.get(sha256)!);
    fetched.clear();
    void runtime.gpuFault().then((message) => tell({ kind: "fault", message }));
    return runtime.threads;
  }

  /** Stops the long job that is running, if any is. */
  stop(): void {
    this.jobs.stop();
  }

  protected abstract contents(pack: PackChoice): Promise<Contents>;

  /** Reads from `fetched`, and frees each layer once the runtime has it, so that the weights are never all held twice. */
  private handingOver(fetched: Map<string, Uint8Array>, layers: readonly PackFile[]): ReadFile {
    let copied: Uint8Array | undefined;
    return async (file) => {
      if (copied) freeSeen(copied);
      const bytes = fetched.get(file.sha256);
      copied = layers.some(({ sha256 }) => sha256 === file.sha256) && fetched.delete(file.sha256) ? bytes : undefined;
      return bytes ?? this.files.read(file);
    };
  }

  /** Several at a time, where the engine would read them one by one. The result is by checksum. */
  private async fetchAll(listed: PackFile[], tell: (event: HostEvent) => void): Promise<Map<string, Uint8Array>> {
    const files = [...new Map(listed.map((file) => [file.sha256, file])).values()];
    const total = sum(files.map(({ bytes }) => bytes));
    let done = 0;
    const onBytes = (count: number): void => {
      const hundredth = Math.floor((100 * done) / total);
      done += count;
      if (Math.floor((100 * done) / total) > hundredth)
        tell({ kind: "progress", progress: { stage: "Loading", done, total, unit: "bytes" } });
    };
    return new Map(
      await Promise.all(files.map(async (file) => [file.sha256, await this.files.read(file, onBytes)] as const)),
    );
  }
}
