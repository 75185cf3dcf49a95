import { UserError } from "../base/errors.ts";
import { row } from "../base/matrix.ts";
import { corpusOfRows, type CorpusRow, type StudyCorpus } from "../corpus/corpus.ts";
import { checkLanguages } from "../corpus/language-check.ts";
import { interventionFor } from "../model/ablation.ts";
import type { Masking } from "../model/mask.ts";
import { frameText } from "../model/model.ts";
import type { Continuation } from "../model/predict/continuation.ts";
import { checkTranslates } from "../model/task.ts";
import type { Translation } from "../model/translate/translation.ts";
import { type TranslateOptions, Translator } from "../model/translate/translator.ts";
import { isSearched, PAPER_TYPES } from "../noise/error-types.ts";
import { parseProbes, type ProbeFile } from "../probes/probe-file.ts";
import type { MakeStateStore } from "../probes/state-store.ts";
import { type ProbeTraining, readSplits, type SplitOptions, trainProbes } from "../probes/train.ts";
import type { Analysis, AnalysisRequest } from "../sentence/analysis.ts";
import { SentenceAnalyzer } from "../sentence/analyzer.ts";
import type { Setup } from "../sentence/setup.ts";
import { runStudy, type StudyHooks, type StudyRequest } from "../study/run.ts";
import type { Study } from "../study/study-file.ts";
import type { Word } from "../text/words.ts";
import type { Patch } from "../tracing/patch.ts";
import type { Trace, TraceRequest } from "../tracing/trace.ts";
import { Tracer } from "../tracing/tracer.ts";
import { type TraceOptions, traceWhole } from "../tracing/whole.ts";
import { checkArguments } from "./arguments.ts";

/** What differs between Node and a browser. */
export interface Host {
  /** What a study records as the name of the setup's probes. */
  probesName?: string;
  stateStore: MakeStateStore;
  openTranslator(): Promise<Translator>;
  withLanes?(setup: Setup, sentences: number, work: (setup: Setup) => Promise<Study>): Promise<Study>;
}

export interface TrainOptions
  extends Partial<Omit<SplitOptions, "language">>, Pick<ProbeTraining, "epochs" | "beams" | "onProgress"> {
  /** Ours, or names that the corpus gives its errors. Left out, the paper's three. */
  errors?: readonly string[];
  /** Each that is left out is a tenth of the training corpus. */
  development?: CorpusInput;
  test?: CorpusInput;
  /** Takes a list whatever language it seems to be in. */
  anyLanguage?: boolean;
}

export interface HiddenStates {
  /** With the special tokens. */
  ids: number[];
  /** Each with its positions in `ids`. */
  words: (Word & { tokens: number[] })[];
  /** By state, then token. State 0 is the embedding. */
  states: Float32Array[][];
}

export type CorpusInput = StudyCorpus | readonly CorpusRow[];

/** What a study records for probes that have no name. */
export const OWN_PROBES = "custom";

/** One model at one pair of languages. Await one call before the next. */
export class Analyzer extends SentenceAnalyzer {
  private translator?: Translator;
  private tracer?: Tracer;
  private isReleased = false;

  constructor(
    setup: Setup,
    private readonly host: Host,
  ) {
    super(setup);
  }

  override async analyze(request: AnalysisRequest): Promise<Analysis> {
    this.check({ request });
    return super.analyze(request);
  }

  override async continue(request: AnalysisRequest): Promise<Record<"clean" | "noisy", Continuation>> {
    this.check({ request });
    return super.continue(request);
  }

  /** The first call loads the decoder. A list is translated in batches, which is far faster. */
  translate(text: string, options?: TranslateOptions & Masking): Promise<Translation>;
  translate(texts: readonly string[], options?: TranslateOptions & Masking): Promise<Translation[]>;
  async translate(
    texts: string | readonly string[],
    options: TranslateOptions & Masking = {},
  ): Promise<Translation | Translation[]> {
    this.check({ options });
    for (const text of [texts].flat()) this.check({ text });
    const translator = await this.loadTranslator();
    const translations = await translator.translate(
      [texts].flat().map((text) => ({ text, mask: options.mask, ablation: options.ablation })),
      options,
    );
    return typeof texts === "string" ? translations[0] : translations;
  }

  /** The damage that a pair's errors do to the translation, and its maps. The first call loads the decoder. */
  async trace(request: TraceRequest, options: TraceOptions = {}): Promise<Trace> {
    this.check({ request, options });
    return traceWhole(await this.loadTracer(), request, options);
  }

  /** The noisy sentence's translation, with one word's state or one part's output taken from the clean sentence. */
  async translatePatched(request: TraceRequest, patch: Patch, options: TranslateOptions = {}): Promise<Translation> {
    this.check({ request, patch });
    return (await this.loadTracer()).translatePatched(request, patch, options);
  }

  /** The encoder's states, as the `hidden_states` of transformers. */
  async states(text: string, masking: Masking = {}): Promise<HiddenStates> {
    this.check({ text, options: masking });
    const { encoder } = this.setup.model;
    const { ids, words, wordTokens } = frameText(this.setup, text);
    const [{ states }] = await encoder.encode([{ ...(await interventionFor(this.setup, masking)), ids }]);
    return {
      ids,
      words: words.map((word, index) => ({ ...word, tokens: wordTokens[index] })),
      states: states.map((state) => ids.map((_, token) => row(state, token).slice())),
    };
  }

  /** Loads the decoder if the corpus has references, or if the damage or an error type needs it. */
  async study(input: CorpusInput, request: StudyRequest = {}, hooks?: StudyHooks): Promise<Study> {
    this.check({ options: request });
    const corpus = await this.corpusOf(input, request.anyLanguage);
    const forces = (request.trace || request.damage) && this.setup.model.manifest.kind === "translate";
    const setup = await this.setupFor(request.errors, corpus.reference !== undefined || forces);
    const work = (ready: Setup): Promise<Study> =>
      runStudy(ready, corpus, { probes: this.host.probesName, ...request }, hooks);
    const sentences = Math.min(corpus.count ?? 0, request.limit ?? Infinity);
    return this.host.withLanes?.(setup, sentences, work) ?? work(setup);
  }

  /** Trains and calibrates probes, which this analyzer uses from then on. The result is JSON, for the `probes` option. */
  async trainProbes(train: CorpusInput, options: TrainOptions = {}): Promise<ProbeFile> {
    this.check({ options });
    const { errors: types = PAPER_TYPES, seed = 1, development, test, anyLanguage } = options;
    const corpora = {
      train: await this.corpusOf(train, anyLanguage),
      development: development && (await this.corpusOf(development, anyLanguage)),
      test: test && (await this.corpusOf(test, anyLanguage)),
    };
    const setup = await this.setupFor(types);
    const splits = await readSplits(corpora, { ...options, seed, language: setup.task.source });
    const file = await trainProbes(setup, { ...options, splits, types, seed, stateStore: this.host.stateStore });
    this.setup.probes = { ...setup.probes, ...parseProbes(file, setup.model.manifest) };
    this.host.probesName = OWN_PROBES;
    return file;
  }

  /** Frees the model. The analyzer is of no use afterwards. */
  async release(): Promise<void> {
    if (this.isReleased) return;
    this.isReleased = true;
    await this.translator?.release();
    await this.setup.model.predictor?.release();
    await this.setup.model.encoder.release();
  }

  private check(values: Parameters<typeof checkArguments>[0]): void {
    if (this.isReleased) throw new UserError("This analyzer has been released. Open another.");
    checkArguments(values);
  }

  private async loadTranslator(): Promise<Translator> {
    checkTranslates(this.setup.model.manifest);
    return (this.translator ??= await this.host.openTranslator());
  }

  private async loadTracer(): Promise<Tracer> {
    const translates = this.setup.model.manifest.kind === "translate";
    return (this.tracer ??= new Tracer(this, translates ? await this.loadTranslator() : undefined));
  }

  private async setupFor(types?: readonly string[] | null, translates = false): Promise<Setup> {
    return translates || types?.some(isSearched)
      ? { ...this.setup, translator: await this.loadTranslator() }
      : this.setup;
  }

  private async corpusOf(input: CorpusInput, anyLanguage = false): Promise<StudyCorpus> {
    const isCorpus = (given: CorpusInput): given is StudyCorpus => "sha256" in Object(given);
    if (!isCorpus(input)) this.check({ list: input });
    const corpus = isCorpus(input) ? input : await corpusOfRows(input, anyLanguage);
    await checkLanguages(corpus, this.setup.task);
    return corpus;
  }
}
