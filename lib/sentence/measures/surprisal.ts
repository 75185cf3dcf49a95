import { sharesOf } from "../../base/arrays.ts";
import { type Encoded, type Framed, lastToken } from "../../model/encoding.ts";
import { chanceOf, ranked } from "../../model/predict/prediction.ts";
import type { Predictor } from "../../model/predict/predictor.ts";
import type { Expected, Measures } from "../analysis.ts";

const EXPECTED = 5;

/** Words that share a token split its surprisal, so that theirs add up to the sentence's. */
export function surprisalByWord({ wordTokens }: Framed, byToken: readonly number[]): number[] {
  return sharesOf(wordTokens, byToken);
}

/** Adds what a causal model made of each word, and what it expected at each error. */
export async function withPredictions(
  measures: Measures,
  { clean, noisy }: Record<"clean" | "noisy", Encoded>,
  predictor: Predictor,
): Promise<Measures> {
  const reads = [clean, noisy].map(({ ids, states }) => ({ ids, state: states.at(-1)! }));
  const [ofClean, ofNoisy] = await predictor.surprisals(reads);
  const before = measures.errors.map(({ span: { noisyWord } }) =>
    noisyWord < noisy.wordTokens.length ? noisy.wordTokens[noisyWord][0] - 1 : lastToken(noisy, noisyWord - 1),
  );
  const predictions = await predictor.predict(
    before.map((token) => ({ state: reads[1].state, token })),
    EXPECTED,
  );
  const expected = predictions.map((prediction, error) =>
    ranked(prediction)
      .slice(0, EXPECTED)
      .map((id): Expected => {
        const text = predictor.detokenize([...noisy.ids.slice(0, before[error] + 1), id]).at(-1)!;
        const lengthens = before[error] >= noisy.prefixLength && /^[\p{L}\p{N}]/u.test(text);
        return { text: text.replace(/^ (?=\S)/, ""), probability: chanceOf(prediction, id), lengthens };
      }),
  );
  return {
    ...measures,
    errors: measures.errors.map((error, index) => ({ ...error, expected: expected[index] })),
    surprisal: { clean: surprisalByWord(clean, ofClean), noisy: surprisalByWord(noisy, ofNoisy) },
  };
}
