import { sum } from "../arrays.ts";
import { checkLength, type Direction } from "../engine/framing.ts";
import { loadModel, type Model } from "../engine/model.ts";
import { UserError } from "../errors.ts";
import type { ErrorType } from "../noise/error-types.ts";
import { manifestPath, MODELS_MOUNT, taggerPath } from "../pack/layout.ts";
import { allFiles, coreFiles, type Manifest, parseManifest, type Precision } from "../pack/manifest.ts";
import { parseProbes } from "../probes/probe-file.ts";
import type { OnProgress, Progress } from "../progress.ts";
import type { Analysis, AnalysisRequest } from "../sentence/analysis.ts";
import { Analyzer } from "../sentence/analyzer.ts";
import { drawAnother, type Offers, offersFor } from "../sentence/offers.ts";
import type { StudyRequest } from "../study/run.ts";
import type { Study } from "../study/study-file.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import { parseTagger } from "../text/tagger.ts";
import { splitWords } from "../text/words.ts";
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

export type LabEvent =
  { kind: "progress"; progress: Progress } | { kind: "warning"; message: string } | { kind: "fault"; message: string };

/** A sentence that cannot be analysed is an ordinary outcome while someone types. */
export interface Outcome {
  analysis: Analysis | null;
  problem: string | null;
  offers: Offers | null;
}

export interface StudyUpdate {
  progress?: Progress;
  study?: Study;
}

/** What the Worker does: one pack on one back end, for as long as it lives. */
export class Lab {
  private files!: PackFiles;
  private model!: Model;
  private current: { key: string; analyzer: Analyzer } | null = null;
  private studyControl: AbortController | null = null;

  /** Holds a Web Lock for as long as this Worker lives, which is the only sign that a page gets of its death. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held())));
  }

  /** Gives the number of threads. */
  async open({ model, precision }: PackChoice, backend: WebBackend, tell: (event: LabEvent) => void): Promise<number> {
    this.files = new PackFiles((message) => tell({ kind: "warning", message }));
    const [runtime, { manifest, fetched }] = await Promise.all([
      loadWebRuntime(backend),
      this.fetchCore(manifestPath(model, precision), (progress) => tell({ kind: "progress", progress })),
    ]);
    this.model = await loadModel(manifest, async (file) => fetched.get(file.sha256) ?? this.files.read(file), runtime);
    fetched.clear();
    void runtime.deviceLost().then((reason) => tell({ kind: "fault", message: `the GPU was lost (${reason})` }));
    return runtime.threads;
  }

  async analyze(choice: SetupChoice, request: AnalysisRequest): Promise<Outcome> {
    const analyzer = await this.analyzerFor(choice);
    const outcome: Outcome = { analysis: null, problem: null, offers: null };
    try {
      outcome.offers = offersFor(analyzer.read(request.clean, "The clean sentence"));
      outcome.analysis = await analyzer.analyze(request);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      outcome.problem = error.message;
    }
    return outcome;
  }

  /** The clean sentence with one error, other than `noisy` if there is another. */
  async inject(choice: SetupChoice, clean: string, type: ErrorType, noisy: string): Promise<string | null> {
    return drawAnother(await this.tag(choice, clean), type, noisy, Math.random);
  }

  /** Runs until the corpus ends or `stopStudy` is called. `tell` gets the progress, and the study so far. */
  async study(
    choice: SetupChoice,
    file: File,
    request: StudyRequest,
    tell: (update: StudyUpdate) => void,
  ): Promise<Study> {
    const { signal } = (this.studyControl = new AbortController());
    const [{ runStudy }, { fileCorpus }] = await Promise.all([import("../study/run.ts"), import("./file-corpus.ts")]);
    const { setup } = await this.analyzerFor(choice);
    const corpus = await fileCorpus(file, { format: request.format ?? undefined, language: setup.tagger.language });
    return runStudy(setup, corpus, request, {
      signal,
      onProgress: (progress) => tell({ progress }),
      onPartial: (study) => tell({ study }),
    });
  }

  stopStudy(): void {
    this.studyControl?.abort();
  }

  /** What an analysis is measured against. */
  async plainPass(choice: SetupChoice, texts: string[]): Promise<void> {
    const { direction, tagger } = (await this.analyzerFor(choice)).setup;
    await this.model.encoder.encode(
      texts.map((text) => this.model.frame({ text, words: splitWords(text, tagger.language) }, direction)),
    );
  }

  /** Caches the rest of the pack. Gives whether all of it is cached. */
  storePack(): Promise<boolean> {
    return this.files.store(allFiles(this.model.manifest));
  }

  private async tag(choice: SetupChoice, text: string): Promise<Sentence> {
    checkLength(text, "The clean sentence");
    return tagSentence(text, (await this.analyzerFor(choice)).setup.tagger);
  }

  /** All at once, where the engine would read them one by one. */
  private async fetchCore(
    path: string,
    onProgress: OnProgress,
  ): Promise<{ manifest: Manifest; fetched: Map<string, Uint8Array> }> {
    const manifest = await fetchParsed(MODELS_MOUNT + path, parseManifest);
    const files = coreFiles(manifest);
    const total = sum(files.map(({ bytes }) => bytes));
    let done = 0;
    const onBytes = (count: number): void => {
      const hundredth = Math.floor((100 * done) / total);
      done += count;
      if (Math.floor((100 * done) / total) > hundredth) onProgress({ stage: "Loading", done, total, unit: "bytes" });
    };
    const contents = await Promise.all(files.map((file) => this.files.read(file, onBytes)));
    return { manifest, fetched: new Map(files.map(({ sha256 }, index) => [sha256, contents[index]])) };
  }

  private async analyzerFor({ source, target, probes: probesPath }: SetupChoice): Promise<Analyzer> {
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
}
