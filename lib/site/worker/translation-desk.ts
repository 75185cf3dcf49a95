import { listening } from "../../base/progress.ts";
import type { Decoder } from "../../model/engine/decoder/decoder.ts";
import { decoderFiles, parseDecoderManifest } from "../../model/pack/decoder-manifest.ts";
import { decoderPath, mountOf } from "../../model/pack/layout.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { chooseTask } from "../../model/task.ts";
import { loadDecoder } from "../../model/translate/load.ts";
import type { Translation } from "../../model/translate/translation.ts";
import { type TranslateOptions, type TranslationRequest, Translator } from "../../model/translate/translator.ts";
import { morpheus, type MorpheusResult, type MorpheusStep } from "../../noise/morpheus/morpheus.ts";
import type { AnalysisRequest } from "../../sentence/analysis.ts";
import type { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import type { Patch } from "../../tracing/patch.ts";
import type { TraceMap, TraceRequest } from "../../tracing/trace.ts";
import { Tracer, type TraceUpdate } from "../../tracing/tracer.ts";
import { fetchParsed } from "../fetch.ts";
import { type Addition, PackHost, type SetupChoice } from "./pack-host.ts";
import type { PackChoice } from "./worker-host.ts";

export interface TranslationChoice extends SetupChoice {
  /** If left out, the checkpoint's own number. */
  beams?: number;
}

/** A text, or a pair's noisy sentence with a patch. */
export type DeskRequest = TranslationRequest | (TraceRequest & { patch: Patch });

/** The Worker that translates and traces. It is apart from the charts', so that neither its loading nor its runs hold them up. */
export class TranslationDesk extends PackHost {
  private decoder!: Decoder;
  private tracing?: { analyzer: SentenceAnalyzer; tracer: Tracer };
  private traceJob = new AbortController();

  /** Null if it was stopped. `tell` gets each translation as it grows. Patched requests come last. */
  translate(
    choice: TranslationChoice,
    requests: DeskRequest[],
    tell: NonNullable<TranslateOptions["onPartial"]>,
  ): Promise<Translation[] | null> {
    return this.run(choice, async (translator, options) => {
      const texts = requests.filter((request) => "text" in request);
      const translations = await translator.translate(texts, {
        ...options,
        onPartial: (index, soFar) => tell(index, soFar),
      });
      for (const request of requests.filter((one) => "patch" in one)) {
        const onPartial = (_: number, soFar: Translation): void => tell(translations.length, soFar);
        const tracer = await this.tracerFor(choice);
        translations.push(await tracer.translatePatched(request, request.patch, { ...options, onPartial }));
      }
      return translations;
    });
  }

  /** Gives the last of what `tell` got, or null if it was stopped. The same request then goes on from there. */
  trace(
    choice: TranslationChoice,
    request: TraceRequest,
    maps: TraceMap[],
    tell: (update: TraceUpdate) => void,
  ): Promise<TraceUpdate | null> {
    const own = (this.traceJob = new AbortController()).signal;
    return this.jobs.run(async (signal) => {
      const pause = listening(AbortSignal.any([signal, own]));
      let last: TraceUpdate | null = null;
      try {
        for await (last of (await this.tracerFor(choice)).trace(request, maps, pause)) tell(last);
      } catch (error) {
        if (own.aborted) return null;
        throw error;
      }
      return last;
    });
  }

  /** Leaves any other job alone. */
  stopTracing(): void {
    this.traceJob.abort();
  }

  /** Null if it was stopped. */
  attack(
    choice: TranslationChoice,
    clean: Pick<AnalysisRequest, "clean" | "tags">,
    reference: string | undefined,
    tell: (step: MorpheusStep) => void,
  ): Promise<MorpheusResult | null> {
    return this.run(choice, async (translator, options) => {
      const sentence = (await this.analyzerFor(choice)).readClean(clean);
      return morpheus(sentence, {
        reference,
        translate: async (texts) =>
          (
            await translator.translate(
              texts.map((text) => ({ text })),
              options,
            )
          ).map(({ text }) => text),
        onStep: (step) => tell(step),
      });
    });
  }

  protected override async addition(
    { model, precision }: PackChoice,
    { kind }: Manifest,
  ): Promise<Addition | undefined> {
    if (kind !== "translate") return undefined;
    const manifest = await fetchParsed(mountOf(model) + decoderPath(model, precision), parseDecoderManifest);
    return {
      files: decoderFiles(manifest),
      load: async (read, runtime) => void (this.decoder = await loadDecoder(manifest, read, runtime)),
    };
  }

  private async tracerFor(choice: TranslationChoice): Promise<Tracer> {
    const analyzer = await this.analyzerFor(choice);
    if (this.tracing?.analyzer !== analyzer) {
      const translator = this.model.manifest.kind === "translate" ? this.translatorFor(choice) : undefined;
      this.tracing = { analyzer, tracer: new Tracer(analyzer, translator) };
    }
    return this.tracing.tracer;
  }

  private translatorFor({ source, target }: SetupChoice): Translator {
    return new Translator(
      { model: this.model, task: chooseTask(this.model.manifest, { source, target }) },
      this.decoder,
    );
  }

  /** Stops the job before, and waits for it to end: the runtime takes one run at a time. */
  private run<T>(
    { beams, ...named }: TranslationChoice,
    work: (translator: Translator, options: TranslateOptions) => Promise<T>,
  ): Promise<T | null> {
    const translator = this.translatorFor(named);
    return this.jobs.run((signal) => work(translator, { beams, signal, onStep: listening(signal) }));
  }
}
