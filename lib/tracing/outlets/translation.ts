import { GREEDY } from "../../model/translate/translating.ts";
import type { Translation } from "../../model/translate/translation.ts";
import type { Translator } from "../../model/translate/translator.ts";
import { findAlternatives } from "../alternatives.ts";
import { alongTranslation } from "../readout.ts";
import { spreadOverWords } from "../target-words.ts";
import type { TargetWord } from "../trace.ts";
import type { Outlet } from "./outlet.ts";

/** The clean sentence's greedy translation by the unmasked model. The latest one is kept. */
export function translationOutlet(translator: Translator): Outlet {
  let latest: { clean: string; translation: Translation } | undefined;
  return async ({ text: clean }, _, pause) => {
    if (latest?.clean !== clean) {
      const [translation] = await translator.translate([{ text: clean }], { beams: GREEDY, onStep: pause });
      latest = { clean, translation };
    }
    const { text, ids: output, cut } = latest.translation;
    const words = (divergence: readonly number[]): TargetWord[] =>
      spreadOverWords(output, divergence, translator.decoder.detokenize, translator.setup.task.target);
    return {
      readout: alongTranslation(await translator.forcing(), output),
      described: { translation: text, output, start: translator.generation.start, cut },
      words,
      alternatives: (states, divergence, pause) =>
        findAlternatives(translator, states, { output, divergence, words: words(divergence) }, pause),
    };
  };
}
