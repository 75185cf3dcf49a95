import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { CHUNK_PAIRS, isFault, type Judge } from "../judge.ts";
import type { Logits } from "./heads.ts";
import type { LabelledPair } from "./refresd.ts";
import { bestThreshold, type F1, f1At, type Scored } from "./weighted-f1.ts";

/** F1 on the odd rows, counted from 0, at the threshold that is best on the even ones. */
export interface HeldOut extends F1 {
  threshold: number;
  /** The pairs or words of the odd rows. */
  count: number;
  /** The weighted F1 of giving every item the commoner label. */
  majority: number;
}

export interface Evaluation {
  pairs: HeldOut;
  words: HeldOut;
  /** Here a pair is divergent below the threshold. */
  similarity: HeldOut;
}

function heldOut(rows: Scored[][]): HeldOut {
  const [even, odd] = [0, 1].map((parity) => rows.filter((_, index) => index % 2 === parity).flat());
  const threshold = bestThreshold(even);
  const majority = Math.max(f1At(odd, Infinity).weighted, f1At(odd, -Infinity).weighted);
  return { ...f1At(odd, threshold), threshold, count: odd.length, majority };
}

export async function evaluate(
  labelled: readonly LabelledPair[],
  judges: { logits: Judge<Logits>; similarity: Judge<{ score: number }> },
  onProgress?: OnProgress,
): Promise<Evaluation> {
  async function judgeAll<Result extends object>(judge: Judge<Result>, stage: string): Promise<Result[]> {
    const results: Result[] = [];
    while (results.length < labelled.length) {
      const chunk = labelled.slice(results.length, results.length + CHUNK_PAIRS);
      for (const outcome of await judge(chunk.map(({ sides }) => sides))) {
        if (isFault(outcome)) throw new UserError(`Row ${results.length} cannot be scored: ${outcome.fault}.`);
        results.push(outcome);
      }
      onProgress?.({ stage, done: results.length, total: labelled.length, unit: "items" });
    }
    return results;
  }
  const logits = await judgeAll(judges.logits, "Tagging");
  const cosines = await judgeAll(judges.similarity, "Embedding");

  const ofPairs = (scores: number[]): HeldOut =>
    heldOut(labelled.map(({ divergent }, row) => [{ score: scores[row], positive: divergent }]));
  const similarity = ofPairs(cosines.map(({ score }) => -score));
  return {
    pairs: ofPairs(logits.map(({ pair }) => pair)),
    words: heldOut(
      labelled.map(({ words }, row) =>
        words.flatMap((labels, side) =>
          labels.map((positive, word) => ({ score: logits[row].words[side][word], positive })),
        ),
      ),
    ),
    similarity: { ...similarity, threshold: -similarity.threshold },
  };
}
