import type { Reading } from "../../corpus/reading.ts";
import { type FlawFinder, flawFinder, withFlaws } from "../../divergence/filter/flaws.ts";
import { MAX_SURVEY_PAIRS, tooManyPairs } from "../../divergence/filter/survey-files.ts";
import { type Survey, surveyRow, type SurveyRow } from "../../divergence/filter/survey.ts";
import { type CheckedPair, safeThreshold } from "../../divergence/filter/verdict.ts";
import { type Fault, type Judge, judgeCorpus, sidesOf } from "../../divergence/judge.ts";
import type { ScoredPair } from "../../divergence/scored-pair.ts";
import { type Corruption, corruptPair, type EquivalentPair } from "../../divergence/synthetic/corrupt.ts";
import { type CorruptionResources, loadCorruptionResources } from "../../divergence/synthetic/resources.ts";
import type { CorruptionType } from "../../divergence/synthetic/types.ts";
import { parseTaggerManifest, taggerFiles } from "../../divergence/tagger/manifest.ts";
import { TAGGER_MANIFEST_PATH } from "../../divergence/tagger/site-tagger.ts";
import { type DivergenceTagger, loadTagger } from "../../divergence/tagger/tagger.ts";
import { coreFiles } from "../../model/pack/manifest.ts";
import { areSwapped } from "../../text/identify-language.ts";
import { type Dropped, type OrProblem, orProblem } from "../dropped.ts";
import { fetchParsed } from "../fetch.ts";
import { type Contents, WorkerHost } from "./worker-host.ts";

/** Draws before a corruption that repeats the last one is accepted as the only one. */
const DRAWS = 8;
/** Few enough that a typed pair, which waits for one chunk, is not kept long. */
const CHUNK_PAIRS = 16;
const LANGUAGES = ["en", "fr"] as const;

/** What the page shows of its tagger. */
export interface TaggerFacts {
  /** The hub id or folder of its encoder. */
  encoder: string;
  safe: number;
  /** The pairs among which a score is a chance, if it is one. */
  calibratedOn?: string;
  /** How professional translations spread over its scores. */
  translations?: number[];
}

/** The Worker behind the divergence page. */
export class DivergenceDesk extends WorkerHost {
  private tagger!: DivergenceTagger;
  private flawOf!: FlawFinder;
  private resources?: CorruptionResources;
  private lastRun: Promise<unknown> = Promise.resolve();

  facts(): TaggerFacts {
    const { checkpoint, tagger } = this.tagger.manifest;
    const { on: calibratedOn, translations } = tagger.calibration ?? {};
    return { encoder: checkpoint, safe: safeThreshold(tagger.calibration), calibratedOn, translations };
  }

  tag(pairs: EquivalentPair[]): Promise<(CheckedPair | Fault)[]> {
    return withFlaws(this.inTurn, this.flawOf)(pairs.map(sidesOf));
  }

  isSwapped({ source, target }: EquivalentPair): Promise<boolean> {
    return areSwapped([source, target], LANGUAGES);
  }

  /** Fetches the files that no word has needed yet. Gives whether the browser now has them all. */
  storePack(): Promise<boolean> {
    return this.files.store(taggerFiles(this.tagger.manifest));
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
    onRead: (reading: Reading, survey: Survey) => Promise<void>,
    onRows: (rows: SurveyRow[]) => Promise<void>,
  ): Promise<OrProblem<void>> {
    const signal = this.jobs.begin();
    return orProblem(async () => {
      const { filePairs } = await import("./file-corpus.ts");
      const [source, target] = LANGUAGES;
      const corpus = await filePairs(files, { ...options, source, target });
      const { name, count: total, form, reading } = corpus;
      if (total > MAX_SURVEY_PAIRS) throw tooManyPairs(name);
      const { encoder, safe, translations } = this.facts();
      await onRead(reading, { name, total, form, scorer: `the tagger over ${encoder}`, safe, translations, rows: [] });
      const judge = withFlaws(this.inTurn, options.anyLanguage ? await flawFinder([]) : this.flawOf);
      for await (const chunk of judgeCorpus(judge, corpus.rows(), CHUNK_PAIRS)) {
        // Waiting for the page's answer also lets its other messages in.
        await onRows(chunk.map(({ pair, outcome }) => surveyRow(pair, outcome)));
        if (signal.aborted) return;
      }
    });
  }

  protected async contents(): Promise<Contents> {
    const manifest = await fetchParsed(TAGGER_MANIFEST_PATH, parseTaggerManifest);
    return {
      files: [...coreFiles(manifest), manifest.tagger.heads],
      layers: manifest.layers,
      load: async (read, runtime) => {
        [this.tagger, this.flawOf] = await Promise.all([loadTagger(manifest, read, runtime), flawFinder(LANGUAGES)]);
      },
    };
  }

  /** The runtime takes one run at a time. */
  private readonly inTurn: Judge<ScoredPair> = (pairs) => {
    const run = this.lastRun.then(() => this.tagger.tag(pairs));
    this.lastRun = run.catch(() => {});
    return run;
  };
}
