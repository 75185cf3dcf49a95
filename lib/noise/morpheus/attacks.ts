import { checkLength } from "../../model/framing.ts";
import { UserError } from "../../base/errors.ts";
import { morpheusBatch } from "./batch.ts";
import type { NumberedEntry } from "../../probes/examples.ts";
import { tagSentence } from "../../text/sentence.ts";
import { splitWords } from "../../text/words.ts";
import { type SearchOptions, translateTexts, type TranslatingSetup } from "../../model/translate/translating.ts";

/** Gives each sentence its `attack`, on the model with no mask. A pair brings its own errors, and stays as it is. */
export async function withAttacks(
  setup: TranslatingSetup,
  entries: readonly NumberedEntry[],
  options: SearchOptions & { onDone?(): void },
): Promise<NumberedEntry[]> {
  const { model, direction, tagger } = setup;
  const targets = entries.flatMap(({ entry }, index) => {
    if (entry.kind === "pair" || entry.reference === "") return [];
    const sentence = tagSentence(entry.text, tagger);
    return [{ index, sentence: { ...sentence, tags: entry.tags ?? sentence.tags }, reference: entry.reference }];
  });
  const results = await morpheusBatch(targets, {
    ...options,
    translate: (texts) => translateTexts(setup, texts, options),
    check(text) {
      const what = "The sentence, or a form of it,";
      checkLength(text, what);
      model.frame({ text, words: splitWords(text, tagger.language) }, direction, what);
    },
  });
  const attacked = [...entries];
  results.forEach((result, place) => {
    const { index } = targets[place];
    attacked[index] = { ...entries[index], attack: result instanceof UserError ? result : result.noisy };
  });
  return attacked;
}
