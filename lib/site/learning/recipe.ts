import { sum } from "../../base/arrays.ts";
import { publicCorpus } from "../../corpus/public.ts";
import { ERROR_TYPES, type ErrorType, PAPER_TYPES } from "../../noise/error-types.ts";
import type { Language } from "../../text/languages.ts";
import type { Dropped } from "../dropped.ts";

// What probes are trained on in a browser, and with which settings.

/** The site's own sentences. They are few, but need no other origin. */
export const EVERYDAY = "everyday";

/** The larger corpora of correct text, the usual one first. A page may fetch from their host. */
export const FETCHED: Record<Language, readonly string[]> = {
  en: ["wmt-train", "tico19", "ewt-dev"],
  fr: ["wmt-train-fr", "tico19-fr", "gsd-dev"],
};

export const STUDIED: Record<Language, string> = { en: EVERYDAY, fr: "ntrex-fr" };
/** As many as there are everyday sentences. */
export const STUDY_SENTENCES = 320;

/** The paper's types, and those of ours among the `wanted`. All nine would take three times as long. */
export function studiedTypes(wanted: readonly (string | undefined)[]): ErrorType[] {
  return ERROR_TYPES.filter((type) => PAPER_TYPES.includes(type) || wanted.includes(type));
}

/** How many sentences may be taken, the usual number first. */
export const LIMITS = [1500, 4000] as const;

/** Enough to hold the 80 uses of "an" that a threshold needs. */
const RESERVE = 4000;

/** A public corpus, as one file under its name. */
export interface Fetched {
  public: File;
}

export type Text = Fetched | Dropped;

/** The flags of `errata probe train`, by the same names. */
export interface Recipe {
  train: Text;
  test?: Fetched;
  limit: number;
  reserve: number;
  maxWords?: number;
  epochs: number;
  seed: number;
}

/** Short sentences are quicker to encode, and more like those that people type. A user's own text is taken as it is. */
export function recipeFor(train: Text, limit: number, test?: Fetched): Recipe {
  const isLarge = "public" in train && train.public.name !== EVERYDAY;
  return { train, test, limit, reserve: RESERVE, maxWords: isLarge ? 22 : undefined, epochs: 20, seed: 1 };
}

/** As in "1.5 MB". */
export function downloadSize(name: string): string {
  return `${(sum(publicCorpus(name)!.files.map(({ bytes }) => bytes)) / 1e6).toFixed(1)} MB`;
}
