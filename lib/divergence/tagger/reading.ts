import { MAX_CHARACTERS } from "../../base/limits.ts";
import type { Matrix } from "../../base/matrix.ts";
import type { Sequence } from "../../model/engine/sequence.ts";
import { tokensOfWords } from "../../model/tokenizer/word-tokens.ts";
import { aroundFaults, type Fault, SIDE_NAMES, type Sides } from "../judge.ts";
import type { Reading } from "./heads.ts";
import type { TaggerSettings } from "./manifest.ts";
import type { PairEncoder } from "./pair-encoder.ts";
import { meanRow } from "./pooling.ts";

/** With no `layers`, only the sentences' embeddings are read. */
export type ReadingPlan = Pick<TaggerSettings, "form" | "layers">;

/** One pass of the encoder: a side, or both. */
interface Pass extends Sequence {
  /** By side, then word. */
  wordTokens: number[][][];
}

function passesOf({ tokenize, frame, maxTokens }: PairEncoder, sides: Sides, joined: boolean): Pass[] | Fault {
  if (sides.some(({ text }) => text.length > MAX_CHARACTERS)) {
    return { fault: `longer than ${MAX_CHARACTERS.toLocaleString("en")} characters` };
  }
  const tokens = sides.map(({ text }) => tokenize(text));
  const empty = sides.findIndex(({ words }, side) => words.length === 0 || tokens[side].length === 0);
  if (empty >= 0) return { fault: `the ${SIDE_NAMES[empty]} is empty` };

  const passes = (joined ? [[0, 1]] : [[0], [1]]).map((held): Pass => {
    const [first, second] = held.map((side) => tokens[side].map(({ id }) => id));
    const { starts, ...sequence } = frame(first, second);
    const wordTokens = held.map((side, place) =>
      tokensOfWords(sides[side].words, tokens[side]).map((word) => word.map((token) => starts[place] + token)),
    );
    return { ...sequence, wordTokens };
  });
  const long = passes.findIndex(({ ids }) => ids.length > maxTokens);
  if (long < 0) return passes;
  const what = joined ? "pair" : SIDE_NAMES[long];
  return { fault: `the ${what} has ${passes[long].ids.length} tokens, and the limit is ${maxTokens}` };
}

/** Runs the encoder over pairs, and gives what `take` makes of each pair's two readings. */
export function readPairs<Result>(
  encoder: PairEncoder,
  { form, layers }: ReadingPlan,
  pairs: readonly Sides[],
  take: (readings: Reading[], pair: Sides) => Result,
): Promise<(Result | Fault)[]> {
  const joined = form === "joined";
  function pool(states: Matrix[], { wordTokens }: Pass): Reading[] {
    const last = states[states.length - 1];
    const read = joined ? [last] : layers.map((layer) => states[layer]);
    return wordTokens.map((words) => ({
      words: read.map((layer) => words.map((tokens) => meanRow(layer, tokens))),
      embedding: joined ? meanRow(last, [0]) : meanRow(last),
    }));
  }
  const prepared = pairs.map((sides) => {
    const passes = passesOf(encoder, sides, joined);
    return Array.isArray(passes) ? { sides, passes } : passes;
  });
  return aroundFaults(prepared, async (sound) => {
    const all = sound.flatMap(({ passes }) => passes);
    const readings = (await encoder.encode(all, (states, index) => pool(states, all[index]))).flat();
    return sound.map(({ sides }, index) => take(readings.slice(2 * index, 2 * index + 2), sides));
  });
}
