import type { StudyCorpus } from "../../corpus/corpus.ts";
import { type CorpusOptions, openCorpus } from "../../corpus/node/corpora.ts";
import { withReferences } from "../../corpus/node/references.ts";
import { type ProbeTraining, readSplits, type SplitOptions } from "../train.ts";

/** Paths or names of public corpora. */
export interface ProbeCorpora {
  train: string;
  development?: string;
  test?: string;
  /** Translations into `language`, for a searched type. A tenth of `train` keeps its own. */
  references?: Partial<Record<"train" | "development" | "test" | "language", string>>;
  corpusOptions?: CorpusOptions;
}

/** What the shipped probes were trained on. */
export const STANDARD_CORPORA: ProbeCorpora = { train: "wmt-train", development: "wmt-dev", test: "ntrex" };

export async function openSplits(
  { references = {}, corpusOptions = {}, ...names }: ProbeCorpora,
  options: SplitOptions,
): Promise<ProbeTraining["splits"]> {
  const { language, anyLanguage, onProgress, onReading } = corpusOptions;
  async function open(split: keyof typeof names): Promise<StudyCorpus | undefined> {
    const source = names[split];
    if (source === undefined) return undefined;
    // The corrections are those of the training corpus alone.
    const corpus = await openCorpus(
      source,
      source === names.train ? corpusOptions : { ...corpusOptions, corrected: undefined },
    );
    return withReferences(corpus, references[split], {
      language: references.language,
      anyLanguage,
      onProgress,
      onReading,
    });
  }
  const corpora = { train: (await open("train"))!, development: await open("development"), test: await open("test") };
  return readSplits(corpora, { ...options, language });
}
