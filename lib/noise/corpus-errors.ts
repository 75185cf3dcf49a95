import { theOption, UserError } from "../base/errors.ts";
import { seededRandom } from "../base/random.ts";
import type { NumberedEntry } from "../corpus/chunks.ts";
import { checkReference, cleanSentence } from "../corpus/entry.ts";
import type { SearchOptions, TranslatingSetup } from "../model/translate/translating.ts";
import { applyEdits, differenceOf, tagsAfter, type WordEdit } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import { splitWords } from "../text/words.ts";
import type { Noisy } from "./error-rule.ts";
import { isSearched, type ProbeType } from "./error-types.ts";
import { injectError } from "./inject.ts";
import { sureAmong } from "./judge.ts";
import type { SentenceErrors } from "./pair-errors.ts";
import { RULES } from "./rules/index.ts";

export interface SearchedEntry extends NumberedEntry {
  /** By type, what a search made of the sentence, or why it could not be searched. */
  found?: Partial<Record<ProbeType, Noisy | UserError>>;
}

/** Runs the searches that `types` call for, on the model with no mask. A pair brings its own errors, and stays as it is. */
export async function withSearches(
  setup: TranslatingSetup,
  entries: readonly NumberedEntry[],
  types: readonly string[],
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

function editsOf(numbered: SearchedEntry, clean: Sentence, type: ProbeType, { seed, sure }: Drawing): WordEdit[] {
  if (!isSearched(type)) {
    const injection = injectError(clean, type, seededRandom(seed, type, numbered.ordinal), sure ? "sure" : "any");
    return injection ? [injection.edit] : [];
  }
  checkReference(numbered.entry);
  const result = numbered.found![type]!;
  if (result instanceof UserError) throw result;
  return result.changes.map(({ word, replacement }) => ({ kind: "replaced", word, text: replacement }));
}

export function checkSure(sure: boolean | undefined, types: readonly string[] | null): void {
  if (sure && types?.some(isSearched))
    throw new UserError(`MORPHEUS searches for its errors, so ${theOption("sure")} cannot choose among them.`);
}

export interface Drawing {
  seed: number;
  /** Draws only errors that are ungrammatical whatever was meant. */
  sure?: boolean;
}

/** The errors that studies, probes and noisy copies all give a corpus's sentence. Throws a UserError if its search failed. */
export function withErrors(
  numbered: SearchedEntry,
  clean: Sentence,
  type: ProbeType,
  drawing: Drawing,
): SentenceErrors & { text: string } {
  const edits = editsOf(numbered, clean, type, drawing);
  const [text, tags] = [applyEdits(clean, edits), tagsAfter(clean, edits)];
  const differences = edits.map((edit) => ({ ...differenceOf(clean, edit), edit }));
  const sure = isSearched(type)
    ? sureAmong(clean, { ...clean, text, tags, words: splitWords(text, clean.language) }, differences)
    : edits.map((edit) => RULES[type].isSure(clean, edit));
  return { text, tags, errors: differences.map((difference, index) => ({ ...difference, type, isSure: sure[index] })) };
}
