import { tabulate } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import type { SearchTarget } from "../error-rule.ts";
import { morpheus, type MorpheusOptions, type MorpheusResult } from "./morpheus.ts";

/** A search asks for about three candidates at a time, so this many fill the decoder's batch. */
const SIDE_BY_SIDE = 96;

export interface BatchOptions extends Pick<MorpheusOptions, "translate" | "signal"> {
  /** Throws a UserError for a candidate that `translate` would refuse, so that it ends one search and not all. */
  check?(text: string): void;
  /** Called as each search ends. */
  onDone?(): void;
}

interface Waiting {
  texts: string[];
  resolve(translations: string[]): void;
  reject(error: unknown): void;
}

/** What `morpheus` gives for each target, or why it could not. Every call of `translate` serves all running searches. */
export async function morpheusBatch(
  targets: readonly SearchTarget[],
  { translate, signal, check, onDone }: BatchOptions,
): Promise<(MorpheusResult | UserError)[]> {
  const results = new Array<MorpheusResult | UserError>(targets.length);
  const refusals = new Set<unknown>();
  const waiting: Waiting[] = [];
  let lanes = Math.min(SIDE_BY_SIDE, targets.length);
  let next = 0;

  function translateIfAllWait(): void {
    if (lanes === 0 || waiting.length < lanes) return;
    const round = waiting.splice(0);
    translate(round.flatMap(({ texts }) => texts)).then(
      (translations) => {
        let end = 0;
        for (const { texts, resolve } of round) resolve(translations.slice(end, (end += texts.length)));
      },
      (error: unknown) => round.forEach(({ reject }) => reject(error)),
    );
  }

  async function joinRound(texts: string[]): Promise<string[]> {
    try {
      for (const text of texts) check?.(text);
    } catch (error) {
      refusals.add(error);
      throw error;
    }
    return new Promise((resolve, reject) => {
      waiting.push({ texts, resolve, reject });
      translateIfAllWait();
    });
  }

  async function runLane(): Promise<void> {
    try {
      while (next < targets.length) {
        const index = next++;
        const { sentence, reference } = targets[index];
        results[index] = await morpheus(sentence, { translate: joinRound, reference, signal }).catch((error) => {
          if (error instanceof UserError && refusals.has(error)) return error;
          throw error;
        });
        onDone?.();
      }
    } finally {
      lanes--;
      translateIfAllWait();
    }
  }

  await Promise.all(tabulate(lanes, runLane));
  return results;
}
