import { UserError } from "../../base/errors.ts";
import type { Tagger } from "../../text/tagger/tagger.ts";
import { canonicalMasking } from "../mask.ts";
import type { ModelAtTask } from "../model.ts";
import { checkTranslates } from "../task.ts";
import type { Forcing } from "./forcing.ts";
import type { TranslateOptions, TranslationRequest } from "./translator.ts";

export type SearchOptions = Pick<TranslateOptions, "beams" | "signal">;

export interface Translated {
  text: string;
  ids: number[];
  /** The length limit ended it. */
  cut?: boolean;
}

/** The part of a `Translator` that a corpus needs. */
export interface TextTranslator {
  translate(requests: readonly TranslationRequest[], options: SearchOptions): Promise<Translated[]>;
  forcing(): Promise<Forcing>;
}

/** A corpus is translated greedily unless asked otherwise, since a beam search costs several times as much. */
export const GREEDY = 1;

export function translatorOf({ model, translator }: TranslatingSetup): TextTranslator {
  if (translator) return translator;
  checkTranslates(model.manifest);
  throw new UserError(
    "References, MORPHEUS and the damage need translations. Add a translator from openTranslator to the setup.",
  );
}

/** Translates in one call, each text under each mask once. The result is in the given order. */
export async function translateAll(
  setup: TranslatingSetup,
  requests: readonly TranslationRequest[],
  { beams = GREEDY, signal }: SearchOptions,
): Promise<Translated[]> {
  const translator = translatorOf(setup);
  const own = requests.map(({ text, mask, ablation }) => ({ text, mask, ablation }));
  const keys = own.map((request) => JSON.stringify([request.text, canonicalMasking(request)]));
  const distinct = new Map(own.map((request, index) => [keys[index], request]));
  const translations = await translator.translate([...distinct.values()], { beams, signal });
  const byKey = new Map([...distinct.keys()].map((key, index) => [key, translations[index]]));
  return keys.map((key) => byKey.get(key)!);
}

/** With no mask, as MORPHEUS needs them. */
export async function translateTexts(
  setup: TranslatingSetup,
  texts: readonly string[],
  options: SearchOptions,
): Promise<string[]> {
  const requests = texts.map((text) => ({ text }));
  return (await translateAll(setup, requests, options)).map(({ text }) => text);
}

export interface TranslatingSetup extends ModelAtTask {
  tagger: Tagger;
  /** Needed for references, for the damage, and for errors that are found by a search. */
  translator?: TextTranslator;
}
