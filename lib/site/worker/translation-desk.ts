import { letEventsIn } from "../../base/progress.ts";
import type { Decoder } from "../../model/engine/decoder/decoder.ts";
import { decoderFiles, parseDecoderManifest } from "../../model/pack/decoder-manifest.ts";
import { decoderPath, MODELS_MOUNT } from "../../model/pack/layout.ts";
import { chooseTask } from "../../model/task.ts";
import { loadDecoder } from "../../model/translate/load.ts";
import type { Translation } from "../../model/translate/translation.ts";
import { type TranslateOptions, type TranslationRequest, Translator } from "../../model/translate/translator.ts";
import { morpheus, type MorpheusResult, type MorpheusStep } from "../../noise/morpheus/morpheus.ts";
import type { AnalysisRequest } from "../../sentence/analysis.ts";
import { fetchParsed } from "../fetch.ts";
import { type Addition, PackHost, type SetupChoice } from "./pack-host.ts";
import type { PackChoice } from "./worker-host.ts";

export interface TranslationChoice extends SetupChoice {
  /** If left out, the checkpoint's own number. */
  beams?: number;
}

type Translate = (requests: TranslationRequest[], onPartial?: TranslateOptions["onPartial"]) => Promise<Translation[]>;

const LISTEN_EVERY_MS = 30;

/** The Worker that translates. It is apart from the charts', so that neither its loading nor its runs hold them up. */
export class TranslationDesk extends PackHost {
  private decoder!: Decoder;

  /** Null if it was stopped. `tell` gets each translation as it grows. */
  translate(
    choice: TranslationChoice,
    requests: TranslationRequest[],
    tell: TranslateOptions["onPartial"],
  ): Promise<Translation[] | null> {
    return this.run(choice, (translate) => translate(requests, (index, soFar) => tell?.(index, soFar)));
  }

  /** Null if it was stopped. */
  attack(
    choice: TranslationChoice,
    clean: Pick<AnalysisRequest, "clean" | "tags">,
    reference: string | undefined,
    tell: (step: MorpheusStep) => void,
  ): Promise<MorpheusResult | null> {
    return this.run(choice, async (translate) => {
      const sentence = (await this.analyzerFor(choice)).readClean(clean);
      return morpheus(sentence, {
        reference,
        translate: async (texts) => (await translate(texts.map((text) => ({ text })))).map(({ text }) => text),
        onStep: (step) => tell(step),
      });
    });
  }

  protected override async addition({ model, precision }: PackChoice): Promise<Addition> {
    const manifest = await fetchParsed(MODELS_MOUNT + decoderPath(model, precision), parseDecoderManifest);
    return {
      files: decoderFiles(manifest),
      load: async (read, runtime) => void (this.decoder = await loadDecoder(manifest, read, runtime)),
    };
  }

  /** Stops the job before, and waits for it to end: the runtime takes one run at a time. */
  private run<T>(
    { beams, ...named }: TranslationChoice,
    work: (translate: Translate) => Promise<T>,
  ): Promise<T | null> {
    const translator = new Translator(
      { model: this.model, task: chooseTask(this.model.manifest, named) },
      this.decoder,
    );
    let listened = performance.now();
    async function onStep(): Promise<void> {
      if (performance.now() - listened < LISTEN_EVERY_MS) return;
      await letEventsIn();
      listened = performance.now();
    }
    return this.jobs.run((signal) =>
      work((requests, onPartial) => translator.translate(requests, { beams, signal, onPartial, onStep })),
    );
  }
}
