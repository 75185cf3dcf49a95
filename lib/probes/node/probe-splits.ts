import { mapValues } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { cleanTextOf, type NumberedEntry, type UsableEntry } from "../examples.ts";
import type { Training } from "../probe-file.ts";
import { seededRandom, shuffled } from "../../base/random.ts";
import type { Setup } from "../../sentence/analyzer.ts";
import { withAttacks } from "../../noise/morpheus/attacks.ts";
import type { TranslatingSetup } from "../../model/translate/translating.ts";
import { splitWords } from "../../text/words.ts";
import { openCorpus } from "../../corpus/node/corpora.ts";
import { withReferences } from "../../corpus/node/references.ts";
import type { ProbeTraining, Split } from "./train-probes.ts";

export const SPLITS = ["train", "development", "test"] as const;

/** Training holds one state of every word in memory: about 1 GB at this size for the default model. */
export const MAX_TRAINING_SENTENCES = 20_000;
const MIN_SENTENCES = 20;
const HELD_OUT_SHARE = 0.1;

/** Paths or names of public corpora. A set that is left out is a tenth of `train`. */
export interface ProbeCorpora {
  train: string;
  development?: string;
  test?: string;
  /** The most sentences to take from each. */
  limit?: number;
  /** Leaves out longer sentences. A MORPHEUS search costs about the square of the length. */
  maxWords?: number;
  /** Translations into `language`, for MORPHEUS. A tenth of `train` keeps its own. */
  references?: Partial<Record<"train" | "development" | "test" | "language", string>>;
  corpusOptions?: Parameters<typeof openCorpus>[1];
}

/** What the shipped probes were trained on. */
export const STANDARD_CORPORA: ProbeCorpora = { train: "wmt-train", development: "wmt-dev", test: "ntrex" };

export async function readSplits(
  { train, development, test, limit = Infinity, maxWords, references = {}, corpusOptions }: ProbeCorpora,
  { seed, onSkipped }: Pick<ProbeTraining, "seed" | "onSkipped">,
): Promise<ProbeTraining["splits"]> {
  const fits = (entry: UsableEntry): boolean =>
    !maxWords || splitWords(cleanTextOf(entry), corpusOptions?.language).length <= maxWords;

  async function read(source: string, translations?: string): Promise<Split> {
    const { anyLanguage, onProgress, onReading } = corpusOptions ?? {};
    const referenceOptions = { language: references.language, anyLanguage, onProgress, onReading };
    // The corrections are those of the training corpus alone.
    const options = source === train ? corpusOptions : { ...corpusOptions, corrected: undefined };
    const corpus = await withReferences(await openCorpus(source, options), translations, referenceOptions);
    const { name, sha256, count, reference } = corpus;
    const entries: NumberedEntry[] = [];
    for await (const entry of corpus.entries()) {
      if (entry.kind === "skipped") onSkipped?.(name, entry.line, entry.reason);
      else if (fits(entry)) entries.push({ entry, ordinal: entries.length + 1 });
      if (entries.length > MAX_TRAINING_SENTENCES) {
        throw new UserError(
          `${name} has ${count} sentences; probes take at most ${MAX_TRAINING_SENTENCES}. Use --limit.`,
        );
      }
      if (entries.length >= limit) break;
    }
    return { name, sha256, maxWords, reference, entries };
  }

  const all = await read(train, references.train);
  if (all.entries.length < MIN_SENTENCES) {
    throw new UserError(`${all.name} gives ${all.entries.length} sentences; probes need at least ${MIN_SENTENCES}.`);
  }
  const remaining = shuffled(all.entries, seededRandom(seed, "split"));
  const heldOut = (): Split => ({
    ...all,
    name: `a tenth of ${all.name}`,
    entries: remaining.splice(0, Math.round(all.entries.length * HELD_OUT_SHARE)),
  });
  return {
    development: development ? await read(development, references.development) : heldOut(),
    test: test ? await read(test, references.test) : heldOut(),
    train: { ...all, entries: remaining },
  };
}

/** How probes were made, as their file records it. */
export function recordOf({ model }: Setup, { splits, seed }: Pick<ProbeTraining, "splits" | "seed">): Training {
  const corpora = mapValues(splits, ({ entries, ...corpus }) => ({ ...corpus, sentences: entries.length }));
  return { precision: model.manifest.precision, seed, corpora };
}

/** All three sets are searched side by side. */
export async function attackSplits(
  setup: TranslatingSetup,
  { splits, beams, onProgress }: ProbeTraining,
): Promise<ProbeTraining["splits"]> {
  const all = SPLITS.flatMap((split) => splits[split].entries);
  let done = 0;
  const onDone = (): void => onProgress?.({ stage: "Attacking", done: ++done, total: all.length, unit: "items" });
  const attacked = await withAttacks(setup, all, { beams, onDone });
  const result = { ...splits };
  for (const split of SPLITS)
    result[split] = { ...splits[split], entries: attacked.splice(0, splits[split].entries.length) };
  return result;
}
