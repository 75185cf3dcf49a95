import type { Reading } from "../corpus/reading.ts";
import { type Fault, type Judge, sidesOf } from "../divergence/judge.ts";
import { TAGGER_MANIFEST_PATH } from "../divergence/site-tagger.ts";
import { type Survey, surveyCorpus } from "../divergence/survey.ts";
import type { ScoredPair } from "../divergence/scored-pair.ts";
import { parseTaggerManifest } from "../divergence/tagger-manifest.ts";
import { type DivergenceTagger, loadTagger } from "../divergence/tagger.ts";
import { type Corruption, type CorruptionType, corruptPair, type EquivalentPair } from "../noise/divergence/corrupt.ts";
import { type CorruptionResources, loadCorruptionResources } from "../noise/divergence/resources.ts";
import { coreFiles } from "../pack/manifest.ts";
import { type Dropped, type OrProblem, orProblem } from "./dropped.ts";
import { fetchParsed } from "./site.ts";
import { type Contents, WorkerHost } from "./worker-host.ts";

/** Draws before a corruption that repeats the last one is accepted as the only one. */
const DRAWS = 8;

/** The Worker behind the divergence page. */
export class DivergenceDesk extends WorkerHost {
  private tagger!: DivergenceTagger;
  private resources?: CorruptionResources;
  private lastRun: Promise<unknown> = Promise.resolve();

  /** The hub id or folder of the tagger's encoder. */
  encoderName(): string {
    return this.tagger.manifest.checkpoint;
  }

  tag(pairs: EquivalentPair[]): Promise<(ScoredPair | Fault)[]> {
    return this.inTurn(pairs.map(sidesOf));
  }

  /** A corruption whose source is other than `shown`, if there is another. */
  async corrupt(pair: EquivalentPair, type: CorruptionType, shown: string): Promise<Corruption> {
    this.resources ??= await loadCorruptionResources((path) => fetchParsed(path, (json) => json));
    for (let draw = 1; ; draw++) {
      const corruption = corruptPair(pair, type, Math.random(), this.resources);
      if ("reason" in corruption || corruption.source.text !== shown || draw === DRAWS) return corruption;
    }
  }

  /** A table of pairs, or the English file and the French one. Runs until they end or `stop` is called. */
  survey(
    { files, options }: Dropped,
    onRead: (reading: Reading) => Promise<void>,
    tell: (survey: Survey) => Promise<void>,
  ): Promise<OrProblem<void>> {
    const signal = this.startJob();
    return orProblem(async () => {
      const { filePairs } = await import("./file-corpus.ts");
      const corpus = await filePairs(files, { ...options, source: "en", target: "fr" });
      await onRead(corpus.reading);
      for await (const survey of surveyCorpus(corpus, this.inTurn)) {
        // Waiting for the page's answer also lets its other messages in.
        await tell(survey);
        if (signal.aborted) return;
      }
    });
  }

  protected async contents(): Promise<Contents> {
    const manifest = await fetchParsed(TAGGER_MANIFEST_PATH, parseTaggerManifest);
    return {
      files: [...coreFiles(manifest), manifest.tagger.heads],
      layers: manifest.layers,
      load: async (read, runtime) => void (this.tagger = await loadTagger(manifest, read, runtime)),
    };
  }

  /** The runtime takes one run at a time. */
  private readonly inTurn: Judge<ScoredPair> = (pairs) => {
    const run = this.lastRun.then(() => this.tagger.tag(pairs));
    this.lastRun = run.catch(() => {});
    return run;
  };
}
