import { free, sum } from "../arrays.ts";
import type { Direction } from "../engine/framing.ts";
import { loadModel, type Model } from "../engine/model.ts";
import type { Runtime } from "../engine/runtime.ts";
import { manifestPath, MODELS_MOUNT, taggerPath } from "../pack/layout.ts";
import { allFiles, coreFiles, type PackFile, parseManifest, type Precision, type ReadFile } from "../pack/manifest.ts";
import { parseProbes } from "../probes/probe-file.ts";
import type { Progress } from "../progress.ts";
import { Analyzer } from "../sentence/analyzer.ts";
import { parseTagger } from "../text/tagger.ts";
import { PackFiles } from "./pack-files.ts";
import type { WebBackend } from "./runtime-files.ts";
import { loadWebRuntime } from "./runtime.ts";
import { fetchParsed } from "./site.ts";

export interface PackChoice {
  model: string;
  precision: Precision;
}

export interface SetupChoice extends Direction {
  /** The path of a probe file on the site. */
  probes?: string;
}

export type HostEvent =
  { kind: "progress"; progress: Progress } | { kind: "warning"; message: string } | { kind: "fault"; message: string };

/** What a Worker loads besides the encoder. */
export interface Addition {
  files: PackFile[];
  load(read: ReadFile, runtime: Runtime): Promise<void>;
}

/** What every Worker does: it holds one pack on one back end, for as long as it lives. */
export class PackHost {
  protected model!: Model;
  private files!: PackFiles;
  private current: { key: string; analyzer: Analyzer } | null = null;
  private job = new AbortController();

  /** Holds a Web Lock for as long as this Worker lives, which is the only sign that a page gets of its death. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held())));
  }

  /** Gives the number of threads. */
  async open(pack: PackChoice, backend: WebBackend, tell: (event: HostEvent) => void): Promise<number> {
    this.files = new PackFiles((message) => tell({ kind: "warning", message }));
    const described = Promise.all([
      fetchParsed(MODELS_MOUNT + manifestPath(pack.model, pack.precision), parseManifest),
      this.addition?.(pack),
    ]);
    const [runtime, [manifest, addition], fetched] = await Promise.all([
      loadWebRuntime(backend),
      described,
      described.then(([encoder, more]) => this.fetchAll([...coreFiles(encoder), ...(more?.files ?? [])], tell)),
    ]);
    const read: ReadFile = async (file) => fetched.get(file.sha256) ?? this.files.read(file);
    this.model = await loadModel(manifest, read, runtime);
    await addition?.load(read, runtime);
    // The runtime has its own copy of each layer.
    for (const sha256 of new Set(manifest.layers.map((file) => file.sha256))) free(fetched.get(sha256)!);
    fetched.clear();
    void runtime.gpuFault().then((message) => tell({ kind: "fault", message }));
    return runtime.threads;
  }

  /** Caches the rest of the pack. Gives whether all of it is cached. */
  storePack(): Promise<boolean> {
    return this.files.store(allFiles(this.model.manifest));
  }

  /** Stops the long job that is running, if any is. */
  stop(): void {
    this.job.abort();
  }

  protected addition?(pack: PackChoice): Promise<Addition>;

  /** Stops the job before, and gives the signal that stops this one. */
  protected startJob(): AbortSignal {
    this.stop();
    return (this.job = new AbortController()).signal;
  }

  protected async analyzerFor({ source, target, probes: probesPath }: SetupChoice): Promise<Analyzer> {
    const key = JSON.stringify([source, target, probesPath]);
    if (this.current?.key !== key) {
      const { model } = this;
      const [tagger, probes] = await Promise.all([
        fetchParsed(taggerPath(source), parseTagger),
        probesPath ? fetchParsed(probesPath, (json) => parseProbes(json, model.manifest)) : {},
      ]);
      this.current = { key, analyzer: new Analyzer({ model, direction: { source, target }, tagger, probes }) };
    }
    return this.current.analyzer;
  }

  /** All at once, where the engine would read them one by one. The result is by checksum. */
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
