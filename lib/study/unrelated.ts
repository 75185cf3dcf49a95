import { mean, tabulate } from "../base/arrays.ts";
import { wordDistance } from "../maths/distance.ts";
import { encodeByLength } from "../model/engine/by-length.ts";
import { framedOrdinaryText, oncePerTask } from "../model/ordinary-text.ts";
import { AS_PUBLISHED, type Representation } from "../sentence/measures/representation.ts";
import { standardisedFor, type StatisticsOwner } from "../sentence/measures/word-statistics.ts";
import type { Study } from "./study-file.ts";

/** They give some hundred pairs of words, and take less time than two sentences of a study. */
const SENTENCES = 24;

async function measure(owner: StatisticsOwner): Promise<Study["unrelated"]> {
  const text = await framedOrdinaryText(owner);
  const framed = text.filter((_, index) => index % Math.ceil(text.length / SENTENCES) === 0);
  const encodings = await encodeByLength(owner.model.encoder, framed);
  const words = framed.flatMap((frame, index) => {
    const sentence = { ...frame, ...encodings[index] };
    return frame.wordTokens.map((tokens, word) => ({ sentence, word, lastId: frame.ids[tokens.at(-1)!] }));
  });
  // Half the text apart, so that two words share neither a sentence nor, but by chance, a position.
  const half = Math.floor(words.length / 2);
  const pairs = tabulate(half, (index) => [words[index], words[index + half]]).filter(
    ([a, b]) => a.sentence !== b.sentence && a.lastId !== b.lastId,
  );
  if (pairs.length === 0) return undefined;
  const curveOf = ({ of }: Representation): number[] =>
    encodings[0].states.map((_, state) =>
      mean(pairs.map(([a, b]) => wordDistance(of(a.sentence, a.word, state), of(b.sentence, b.word, state)))),
    );
  return { published: curveOf(AS_PUBLISHED), standardised: curveOf(await standardisedFor(owner)) };
}

/** The distance's chance line: how far apart two words of different ordinary sentences lie in the unmasked model. */
export const unrelatedDistanceFor = oncePerTask(measure);
