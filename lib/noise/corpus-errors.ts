import { UserError } from "../base/errors.ts";
import { seededRandom } from "../base/random.ts";
import type { NumberedEntry } from "../corpus/chunks.ts";
import { checkReference, cleanSentence } from "../corpus/entry.ts";
import type { SearchOptions, TranslatingSetup } from "../model/translate/translating.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Noisy } from "./error-rule.ts";
import { isSearched, type ProbeType } from "./error-types.ts";
import { injectError } from "./inject.ts";
import { RULES } from "./rules/index.ts";

export interface SearchedEntry extends NumberedEntry {
  /** By type, what a search made of the sentence, or why it could not be searched. */
  found?: Partial<Record<ProbeType, Noisy | UserError>>;
}

/** Runs the searches that `types` call for, on the model with no mask. A pair brings its own errors, and stays as it is. */
export async function withSearches(
  setup: TranslatingSetup,
  entries: readonly NumberedEntry[],
  types: readonly ProbeType[],
  options: SearchOptions & { onDone?(): void },
): Promise<SearchedEntry[]> {
  const searched = entries.map((numbered): SearchedEntry => ({ ...numbered, found: {} }));
  const open = searched.filter(({ entry }) => entry.kind !== "pair" && entry.reference !== "");
  for (const type of types.filter(isSearched)) {
    const targets = open.map(({ entry }) => ({
      sentence: cleanSentence(entry, setup.tagger),
      reference: entry.reference,
    }));
    (await RULES[type].search(setup, targets, options)).forEach((result, place) => (open[place].found![type] = result));
  }
  return searched;
}

/** The errors that studies, probes and noisy copies all give a corpus's sentence. Throws a UserError if its search failed. */
export function errorsOf(
  { entry, ordinal, found }: SearchedEntry,
  clean: Sentence,
  type: ProbeType,
  seed: number,
): Noisy {
  if (!isSearched(type)) {
    const injection = injectError(clean, type, seededRandom(seed, type, ordinal));
    return injection ? { text: injection.noisy, changes: [injection] } : { text: clean.text, changes: [] };
  }
  checkReference(entry);
  const result = found![type]!;
  if (result instanceof UserError) throw result;
  return result;
}
