import { free } from "../base/arrays.ts";
import { matrix, row } from "../base/matrix.ts";
import type { ForcedBatch, ForcedPass, ForceOptions } from "../model/engine/decoder/forced.ts";
import type { Encoder } from "../model/engine/encoder.ts";
import type { Comparing } from "../model/predict/predictor.ts";
import type { Forcing } from "../model/translate/forcing.ts";

/** From passes' last states to how far each one's predictions lie from its reference's. */
export interface Readout {
  /** It takes anchors. */
  encoder: Encoder;
  /** About how many rows a pass costs. */
  steps: number;
  /** `tails` is by pass, as `Aligned` has it. */
  read(batch: ForcedBatch, tails: readonly number[], options: ForceOptions): Promise<ForcedPass[]>;
}

/** The decoder is forced along a translation. */
export function alongTranslation({ encoder, decoder, start }: Forcing, translation: readonly number[]): Readout {
  const inputs = [start, ...translation.slice(0, -1)];
  return { encoder, steps: inputs.length, read: (batch, _, options) => decoder.force(inputs, batch, options) };
}

/** A causal model's own predictions, in a sentence of so many tokens. Sentences are lined up by their ends. */
export function alongSentence({ encoder, divergences }: Comparing, tokens: number): Readout {
  return {
    encoder,
    steps: tokens,
    async read({ sources, references }, tails, { pause }) {
      const steps = Math.max(...tails);
      const states = matrix(sources.length * steps, encoder.network.width);
      sources.forEach((source, pass) => {
        for (let step = 0; step < steps; step++)
          row(states, pass * steps + step).set(row(source, Math.max(0, source.rows - steps + step)));
      });
      const tensor = new encoder.runtime.Tensor(states.data, [sources.length, steps, states.columns]);
      const byPass = await divergences.measure(tensor, references, pause);
      free(states.data);
      return byPass.map((divergence, pass) => ({ divergence: divergence.slice(steps - tails[pass]), attention: [] }));
    },
  };
}
