import { mean, sharesOf, sum } from "../base/arrays.ts";
import { type Matrix, row } from "../base/matrix.ts";
import type { Detokenizer } from "../model/tokenizer/detokenizer.ts";
import { spell } from "../model/translate/translation.ts";
import type { TargetWord } from "./trace.ts";

/** Every step goes to a word. Words that share a token split its damage, so that theirs add up to the whole. */
export function spreadOverWords(
  output: readonly number[],
  divergence: readonly number[],
  detokenize: Detokenizer,
  target: string,
): TargetWord[] {
  const spelt = spell(output, detokenize, target).words.map(({ text, steps }) => ({ text, steps: [...steps] }));
  const [start, end] = [0, 1].map(() => ({ text: "", steps: [] as number[] }));
  const owned = new Set(spelt.flatMap(({ steps }) => steps));
  for (const step of output.keys()) {
    if (owned.has(step)) continue;
    const next = spelt.findIndex(({ steps }) => steps.at(-1)! > step);
    (next < 0 ? end : step < spelt[0].steps[0] ? start : spelt[next]).steps.push(step);
  }
  const words = [start, ...spelt, end].filter(({ steps }) => steps.length > 0);
  return withDamage(
    words.map(({ text, steps }) => ({ text, steps: steps.sort((a, b) => a - b) })),
    divergence,
  );
}

export function withDamage(
  words: readonly Pick<TargetWord, "text" | "steps">[],
  divergence: readonly number[],
): TargetWord[] {
  const damages = sharesOf(
    words.map(({ steps }) => steps),
    divergence,
  );
  return words.map((word, index) => ({ ...word, damage: damages[index], alternative: null }));
}

/** By layer, then target word: the mean over its steps of the attention to some tokens of the source. */
export function attentionTo(
  layers: readonly Matrix[],
  tokens: readonly number[],
  words: readonly TargetWord[],
): number[][] {
  return layers.map((attention) =>
    words.map(({ steps }) => mean(steps.map((step) => sum(tokens.map((token) => row(attention, step)[token]))))),
  );
}
