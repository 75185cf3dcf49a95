import { greatest } from "d3";
import { tabulate } from "../../base/arrays.ts";
import { likeliest, ranked } from "../../model/predict/prediction.ts";
import type { Predictor } from "../../model/predict/predictor.ts";
import { forkAt, KNOWN } from "../alternatives.ts";
import { alongSentence } from "../readout.ts";
import { withDamage } from "../target-words.ts";
import type { Alternative } from "../trace.ts";
import type { LastStates, Outlet } from "./outlet.ts";

/** What a causal model predicts after the last error. A step predicts a token of the sentence, and the last one what follows it. */
export function nextWordsOutlet(predictor: Predictor): Outlet {
  return async (clean, { ids, words, wordTokens, tail }) => {
    const first = ids.length - tail + 1;
    const output = ids.slice(first);
    const predicted = [
      ...words.map(({ text }, word) => ({
        text,
        steps: wordTokens[word].flatMap((token) => (token < first ? [] : token - first)),
      })),
      { text: "", steps: [output.length] },
    ].filter(({ steps }) => steps.length > 0);

    async function alternatives(states: LastStates, divergence: readonly number[]): Promise<Alternative[]> {
      const questions = states.flatMap((state) =>
        tabulate(tail, (step) => ({ state, token: state.rows - tail + step, named: output.slice(step, step + 1) })),
      );
      const predictions = await predictor.predict(questions, KNOWN);
      const forks = tabulate(tail, (step) =>
        forkAt(output[step] ?? likeliest(predictions[step]), [predictions[step], predictions[tail + step]], ranked),
      );
      return predicted.map(({ steps }) => {
        const { changes, own, rival } = forks[greatest(steps, (step) => divergence[step])!];
        const text = rival && predictor.detokenize([ids[0], ...rival.ids])[1].trim();
        // The sentence's words were given, so the model departs from them by no fault of a mask.
        return {
          changes,
          cleanDeparts: false,
          own,
          rival: rival && { text: text!, clean: rival.clean, noisy: rival.noisy },
        };
      });
    }

    return {
      readout: alongSentence(await predictor.comparing(), clean.ids.length),
      described: { translation: "", output, start: ids[0], cut: false },
      words: (divergence) => withDamage(predicted, divergence),
      alternatives,
    };
  };
}
