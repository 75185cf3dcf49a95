import { cleanSentence } from "../corpus/entry.ts";
import type { Framed } from "../model/encoding.ts";
import { frameText } from "../model/model.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import { type Drawing, type SearchedEntry, withErrors } from "../noise/corpus-errors.ts";
import { isOurs } from "../noise/error-types.ts";
import { errorLabel } from "../noise/judge.ts";
import { errorsOfPair, isOfType, probedWordOf, type SentenceErrors } from "../noise/pair-errors.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";

/** A noisy sentence, with the clean one's tags and each word's probe class. */
export interface Example extends Framed, Sentence {
  labels: number[];
}

function noisyOf(
  numbered: SearchedEntry,
  clean: Sentence,
  type: string,
  drawing: Drawing,
  { tagger }: TranslatingSetup,
): SentenceErrors & { text: string } {
  const { entry } = numbered;
  if (entry.kind === "pair")
    return { ...errorsOfPair(entry, clean, tagSentence(entry.noisy, tagger)), text: entry.noisy };
  return isOurs(type) ? withErrors(numbered, clean, type, drawing) : { ...clean, errors: [] };
}

/** A sentence gets errors of the type, if it can take any; a pair brings its own. Throws if it is too long. */
export function exampleOf(numbered: SearchedEntry, type: string, seed: number, setup: TranslatingSetup): Example {
  const clean = cleanSentence(numbered.entry, setup.tagger);
  const { text, tags, errors } = noisyOf(numbered, clean, type, { seed }, setup);
  const framed = frameText(setup, text);
  const labels = framed.words.map(() => 0);
  for (const error of errors.filter((one) => isOfType(one, type)))
    labels[probedWordOf(error)] = errorLabel(type, error.cleanText, error.noisyText, clean.language);
  return { ...clean, ...framed, text, tags, labels };
}
