import { tabulate } from "../base/arrays.ts";
import { UserError } from "../base/errors.ts";
import { windowsOf } from "../base/windows.ts";
import type { SkippedEntry } from "../corpus/entry.ts";
import type { LabelledSentence } from "../corpus/formats/word-labels.ts";
import type { Encoded, Framed } from "../model/encoding.ts";
import { readByLength } from "../model/engine/by-length.ts";
import { frameText } from "../model/model.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import { inTypeOrder } from "../noise/error-types.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import { calibratedCurve, isRead } from "./calibration.ts";
import type { ProbeSet } from "./probe-file.ts";

/** Of the words that a probe reads: how many there are, and by state how many it flags. */
export interface FlagCounts {
  words: number;
  flagged: number[];
}

/** A label does not say what is wrong with its word, so each probe is scored on all the words that it reads. */
export interface LabelScores {
  /** Null stands for all the probes together, which flag a word if any does. */
  type: string | null;
  wrong: FlagCounts;
  right: FlagCounts;
}

const SENTENCES_AT_ONCE = 256;

type Labelled = Sentence & Framed & Pick<LabelledSentence, "isWrong">;

/** Scores calibrated probes on text whose wrong words are marked, and not corrected. The tags are the noisy text's. */
export async function scoreOnLabels(
  setup: TranslatingSetup & { probes: ProbeSet },
  entries: AsyncIterable<LabelledSentence | SkippedEntry>,
  onSkipped?: (line: number, reason: string) => void,
): Promise<LabelScores[]> {
  const { model, tagger, probes } = setup;
  const types = inTypeOrder(Object.keys(probes)).filter((type) => probes[type].calibration);
  if (types.length === 0) throw new UserError("These probes are not calibrated, or there are none.");
  const none = (): FlagCounts => ({ words: 0, flagged: tabulate(model.manifest.network.layers + 1, () => 0) });
  const scores = [...types, null].map((type): LabelScores => ({ type, wrong: none(), right: none() }));

  function count(sentence: Labelled & Encoded): void {
    sentence.isWrong.forEach((isWrong, word) => {
      if (isWrong === null) return;
      const curves = types.map((type) => {
        const calibration = probes[type].calibration!;
        return isRead(calibration, type, sentence, word) ? [calibratedCurve(calibration, type, sentence, word)] : [];
      });
      [...curves, curves.flat()].forEach((own, index) => {
        if (own.length === 0 && index < types.length) return;
        const counts = scores[index][isWrong ? "wrong" : "right"];
        counts.words++;
        counts.flagged = counts.flagged.map((total, state) => total + Number(own.some((curve) => curve[state] > 0.5)));
      });
    });
  }

  function read(entry: LabelledSentence | SkippedEntry): Labelled[] {
    try {
      if (entry.kind === "skipped") throw new UserError(entry.reason);
      return [{ ...frameText(setup, entry.text), ...tagSentence(entry.text, tagger), isWrong: entry.isWrong }];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      onSkipped?.(entry.line, error.message);
      return [];
    }
  }

  for await (const some of windowsOf(entries, SENTENCES_AT_ONCE)) {
    const sentences = some.flatMap(read);
    await readByLength(model.encoder, sentences, (encoding, index) => count({ ...sentences[index], ...encoding }));
  }
  return scores;
}
