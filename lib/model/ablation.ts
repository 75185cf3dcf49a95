import { mapValues, sum, tabulate } from "../base/arrays.ts";
import { matrix, row } from "../base/matrix.ts";
import type { PartOutputs } from "./encoding.ts";
import { readByLength } from "./engine/by-length.ts";
import type { Intervention } from "./engine/intervention.ts";
import { canonicalMasking, checkMask, type Masking } from "./mask.ts";
import type { ModelAtTask } from "./model.ts";
import { framedOrdinaryText, oncePerTask } from "./ordinary-text.ts";

/** Over all tokens, the special ones too, since a mask acts on them all. */
async function measureMeans(setup: ModelAtTask): Promise<PartOutputs[]> {
  const { encoder } = setup.model;
  const { layers, heads, headSize, width } = encoder.network;
  const sentences = await framedOrdinaryText(setup);
  const sums = tabulate(layers, () => ({
    heads: new Float64Array(heads * headSize),
    feedForward: new Float64Array(width),
  }));
  await readByLength({ encode: (batch) => encoder.encode(batch, [], { parts: true }) }, sentences, ({ parts }) => {
    for (const [layer, outputs] of parts!.entries()) {
      for (const part of ["heads", "feedForward"] as const) {
        const totals = sums[layer][part];
        for (let token = 0; token < outputs[part].rows; token++) {
          const values = row(outputs[part], token);
          for (let i = 0; i < values.length; i++) totals[i] += values[i];
        }
      }
    }
  });
  const tokens = sum(sentences.map(({ ids }) => ids.length));
  return sums.map((layer) =>
    mapValues(layer, (totals) =>
      matrix(
        1,
        totals.length,
        Float32Array.from(totals, (total) => total / tokens),
      ),
    ),
  );
}

/** By layer, each part's mean output. The first call runs the encoder over ordinary text. */
export const partMeansFor = oncePerTask(measureMeans);

/** Throws a UserError if the model lacks a part of the mask. */
export async function interventionFor(setup: ModelAtTask, masking: Masking): Promise<Intervention> {
  checkMask(setup.model.manifest.network, masking.mask ?? []);
  const { mask, ablation } = canonicalMasking(masking);
  return { mask, means: ablation && (await partMeansFor(setup)) };
}
