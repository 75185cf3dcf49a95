import { seededRandom, shuffled } from "../lib/base/random.ts";
import { injectError } from "../lib/noise/inject.ts";
import { tagSentence } from "../lib/text/sentence.ts";
import type { Tagger } from "../lib/text/tagger/tagger.ts";
import { firstLines } from "../testing/corpus.ts";

/** Sentences drawn from all of NTREX, the same ones on every run, each with a preposition error. */
export async function ntrexPairs(count: number, tagger: Tagger): Promise<{ clean: string; noisy: string }[]> {
  const random = seededRandom("bench");
  return shuffled(await firstLines("ntrex", Infinity), random)
    .flatMap((clean) => {
      const injection = injectError(tagSentence(clean, tagger), "prep", random);
      return injection ? [{ clean, noisy: injection.noisy }] : [];
    })
    .slice(0, count);
}

/** NTREX as one run of words, to cut sentences of any length from. */
export async function ntrexWords(): Promise<string[]> {
  return (await firstLines("ntrex", Infinity)).flatMap((line) => line.match(/\S+/g) ?? []);
}

/** The words, and the same with the middle one replaced. */
export function withError(words: readonly string[], wrong = "upon"): { clean: string; noisy: string } {
  return { clean: words.join(" "), noisy: words.with(Math.floor(words.length / 2), wrong).join(" ") };
}
