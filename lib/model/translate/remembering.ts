import { planBatches } from "./batches.ts";
import type { Translation } from "./translation.ts";
import type { TranslateOptions, TranslationRequest, Translator } from "./translator.ts";

export interface TranslationMemory {
  /** Gives what it has for the batch, or else calls `translate`. */
  remember(batch: unknown, translate: () => Promise<Translation[]>): Promise<Translation[]>;
}

/** What translating a corpus needs of a `Translator`. */
export interface CorpusTranslator extends Pick<Translator, "read" | "forcing"> {
  translate(
    requests: readonly TranslationRequest[],
    options: Pick<TranslateOptions, "beams" | "signal" | "onDone">,
  ): Promise<Translation[]>;
}

/**
 * Passes each batch through a memory, so that a run that was stopped in a long call repeats one batch at most. The
 * batches are the translator's own, so the results are too, to the last digit.
 */
export function remembering(translator: Translator, memory: TranslationMemory): CorpusTranslator {
  return {
    read: (text, what) => translator.read(text, what),
    forcing: () => translator.forcing(),
    async translate(requests, { beams = translator.generation.beams, signal, onDone }) {
      const lengths = requests.map(({ text }) => translator.read(text).length);
      const translations = new Array<Translation>(requests.length);
      for (const places of planBatches(lengths, beams, translator.decoder.manifest.network)) {
        signal?.throwIfAborted();
        const batch = places.map((place) => requests[place]);
        const untold = new Set(places);
        const tell = (place: number): unknown => untold.delete(place) && onDone?.(place);
        const results = await memory.remember({ batch, beams }, () =>
          translator.translate(batch, { beams, signal, onDone: (index) => tell(places[index]) }),
        );
        places.forEach((place, index) => (translations[place] = results[index]));
        untold.forEach(tell);
      }
      return translations;
    },
  };
}
