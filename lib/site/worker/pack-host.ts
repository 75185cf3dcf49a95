import { loadModel, type Model } from "../../model/model.ts";
import { manifestPath, mountOf, taggerPath } from "../../model/pack/layout.ts";
import { allFiles, coreFiles, type Manifest, outputFiles, parseManifest } from "../../model/pack/manifest.ts";
import { analysableSources, chooseTask, type NamedTask } from "../../model/task.ts";
import { parseProbes } from "../../probes/probe-file.ts";
import { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import { parseTagger, type Tagger } from "../../text/tagger/tagger.ts";
import { fetchParsed } from "../fetch.ts";
import { statisticsStore } from "./statistics-store.ts";
import { type Contents, type PackChoice, WorkerHost } from "./worker-host.ts";

export interface SetupChoice extends NamedTask {
  /** The path of a probe file on the site. */
  probes?: string;
  /** The same for word statistics. Left out, the browser measures them once. */
  statistics?: string;
}

/** What a Worker loads besides the encoder. */
export type Addition = Pick<Contents, "files" | "load">;

/** A Worker that holds a model. */
export class PackHost extends WorkerHost {
  protected model!: Model;
  private current: { key: string; analyzer: SentenceAnalyzer } | null = null;
  private readonly taggers = new Map<string, Promise<Tagger>>();

  /** Caches the rest of the pack. Gives whether all of it is cached. */
  storePack(): Promise<boolean> {
    return this.files.store(allFiles(this.model.manifest));
  }

  protected addition?(pack: PackChoice, manifest: Manifest): Promise<Addition | undefined>;

  protected async contents(pack: PackChoice): Promise<Contents> {
    const manifest = await fetchParsed(mountOf(pack.model) + manifestPath(pack.model, pack.precision), parseManifest);
    const addition = await this.addition?.(pack, manifest);
    // The likeliest one loads while the runtime does.
    for (const source of analysableSources(manifest.framing).slice(0, 1)) void this.taggerFor(source);
    return {
      files: [...coreFiles(manifest), ...(addition?.files ?? [])],
      layers: manifest.layers,
      // The self-check keeps the first file of the embeddings, which a tied output shares.
      spent:
        manifest.prediction &&
        outputFiles(manifest.prediction.output).filter(({ sha256 }) => sha256 !== manifest.embeddings.files[0].sha256),
      load: async (read, runtime) => {
        this.model = await loadModel(manifest, read, runtime);
        await addition?.load(read, runtime);
      },
    };
  }

  protected async analyzerFor(choice: SetupChoice): Promise<SentenceAnalyzer> {
    const { source, target, probes: probesPath } = choice;
    const key = JSON.stringify([source, target, probesPath]);
    if (this.current?.key !== key) {
      const { model } = this;
      const task = chooseTask(model.manifest, choice);
      const statistics = statisticsStore(model.manifest, task, choice.statistics);
      const [tagger, probes] = await Promise.all([
        this.taggerFor(source),
        probesPath ? fetchParsed(probesPath, (json) => parseProbes(json, model.manifest)) : {},
      ]);
      this.current = { key, analyzer: new SentenceAnalyzer({ model, task, tagger, probes, statistics }) };
    }
    return this.current.analyzer;
  }

  /** One that failed is fetched again. */
  private taggerFor(source: string): Promise<Tagger> {
    const tagger = this.taggers.get(source) ?? fetchParsed(taggerPath(source), parseTagger);
    this.taggers.set(source, tagger);
    tagger.catch(() => this.taggers.delete(source));
    return tagger;
  }
}
