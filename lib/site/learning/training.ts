import { sum } from "../../base/arrays.ts";
import { checksum } from "../../base/checksum.ts";
import { theOption, UserError } from "../../base/errors.ts";
import { counted, megabytes } from "../../base/format.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { publicCorpus } from "../../corpus/public.ts";
import { readCorpus } from "../../corpus/read.ts";
import type { Reading } from "../../corpus/reading.ts";
import { typeTitle } from "../../noise/error-types.ts";
import { type Estimate, estimateType, inEstimatedSeconds, runTrial, type Trial } from "../../probes/estimate.ts";
import type { ProbeFile } from "../../probes/probe-file.ts";
import { type ProbeTraining, readSplits, trainProbes } from "../../probes/train.ts";
import type { Setup } from "../../sentence/setup.ts";
import type { Language } from "../../text/languages.ts";
import { droppedCorpus } from "../worker/dropped-corpus.ts";
import type { BrowserStates } from "./browser-states.ts";
import type { Recipe, Text } from "./recipe.ts";

/** With fewer, the test set has under 30 sentences, and hardly a word has the uses that a threshold needs. */
export const FEWEST_SENTENCES = 300;

export async function openText(text: Text, language: Language): Promise<Corpus> {
  if (!("public" in text)) return droppedCorpus(text, language);
  const file = text.public;
  const { format, language: own } = publicCorpus(file.name)!;
  const corpus = await readCorpus({ name: file.name, format, language: own, bytes: () => file.stream() }, { language });
  return { ...corpus, sha256: await checksum(new Uint8Array(await file.arrayBuffer())) };
}

/** One corpus, read for one model and language. Its error types are estimated and trained one at a time. */
export class Training {
  private trial?: Trial;

  private constructor(
    private readonly setup: Setup,
    private readonly request: Omit<ProbeTraining, "types"> & { epochs: number },
    private readonly states: BrowserStates,
    readonly reading: Reading,
  ) {}

  static async open(setup: Setup, { train, test, ...settings }: Recipe, states: BrowserStates): Promise<Training> {
    const { language } = setup.tagger;
    const corpora = { train: await openText(train, language), test: test && (await openText(test, language)) };
    const { name, count, reading } = corpora.train;
    if (count < FEWEST_SENTENCES) {
      throw new UserError(
        `${name} has ${counted(count, reading.unit)}, which is too few. Probes need at least ${FEWEST_SENTENCES}, and do well from about 1,500.`,
      );
    }
    const splits = await readSplits(corpora, { ...settings, language });
    const { seed, epochs } = settings;
    return new Training(setup, { splits, seed, epochs, stateStore: states.stateStore }, states, reading);
  }

  get sentences(): Record<"train" | "development" | "test", number> {
    const { train, development, test } = this.request.splits;
    return { train: train.entries.length, development: development.entries.length, test: test.entries.length };
  }

  /** Refuses a type that could not be trained here, or whose probes would flag nothing. */
  async estimate(type: string): Promise<Estimate> {
    const request = { ...this.request, types: [type] };
    const estimate = await withoutOptions(async () =>
      estimateType(this.setup, request, type, (this.trial ??= await runTrial(this.setup, request))),
    );
    if (!estimate.canFlag) {
      throw new UserError(
        `${this.reading.name} is too small for ${typeTitle(type)} probes: it has too few correct uses to set a threshold by, so they would flag nothing.`,
      );
    }
    const room = await this.states.room();
    if (estimate.bytes <= room) return estimate;
    const has = this.states.isInMemory
      ? `This browser gives the page no files to keep them in, and memory takes at most ${megabytes(room)} MB. Use a window that is not private, on https or localhost`
      : `This browser has room for ${megabytes(room)} MB. Remove a model, or train on fewer sentences`;
    throw new UserError(`The words’ states of ${typeTitle(type)} probes take ${megabytes(estimate.bytes)} MB. ${has}.`);
  }

  /** `tell` gets how many of the estimated seconds are done, once for each half of a hundredth. */
  train(type: string, estimate: Estimate, tell: (done: number) => void): Promise<ProbeFile> {
    const step = sum(estimate.seconds) / 200;
    let told = 0;
    const onProgress = inEstimatedSeconds(estimate, (done) => void (done - told >= step && tell((told = done))));
    return withoutOptions(() => trainProbes(this.setup, { ...this.request, types: [type], onProgress }));
  }
}

/** The library's refusals name an option, where the page has a control. */
function withoutOptions<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    if (error instanceof UserError) error.message = error.message.replace(` with ${theOption("errors")}`, "");
    throw error;
  });
}
