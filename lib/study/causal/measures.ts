import { wordDistance } from "../../maths/distance.ts";
import { type Comparison, measureRepair } from "../../sentence/measures/heads.ts";
import type { GridShape, Head, Mask } from "../../model/mask.ts";
import { AS_PUBLISHED, type Representation } from "../../sentence/measures/representation.ts";
import { sum, tabulate } from "../../base/arrays.ts";
import { encodeByLength } from "../../model/engine/by-length.ts";
import type { Encoder } from "../../model/engine/encoder.ts";
import { sentenceStatistics, type Statistics } from "../../metrics/scores.ts";
import { standardisedFor } from "../../sentence/measures/word-statistics.ts";
import type { Pass, Trial } from "../plan.ts";
import { type SearchOptions, translateAll, type TranslatingSetup } from "../../model/translate/translating.ts";

/** A sentence and one noisy form of it, with at least one replaced word. */
export interface Case extends Pick<Trial, "noisy" | "errors"> {
  ordinal: number;
  reference: string;
  clean: Pass;
}

/** A case with the same heads masked in both of its sentences. */
export interface MaskedCase extends Case {
  mask: Mask;
}

export interface Observation {
  /** The length limit ended one of the two translations. */
  cut: boolean;
  /** At the last state, by error word. */
  distances: number[];
  standardisedDistances: number[];
  clean: Statistics;
  noisy: Statistics;
}

/** A head, with its values summed over error words. */
export interface RatedHead extends Head {
  excessGain: number;
  influence: number;
}

/** An encoding holds every state of every token, so only this many cases are encoded at once. */
const ENCODED_CASES = 32;

export function unratedHeads({ layers, heads }: GridShape): RatedHead[] {
  return tabulate(layers, (layer) =>
    tabulate(heads, (head) => ({ layer: layer + 1, head: head + 1, excessGain: 0, influence: 0 })),
  ).flat();
}

/** Gives, for each case in turn, its replaced words. */
async function* compare(encoder: Encoder, cases: readonly MaskedCase[]): AsyncGenerator<Comparison[]> {
  for (let first = 0; first < cases.length; first += ENCODED_CASES) {
    const some = cases.slice(first, first + ENCODED_CASES);
    const passes = some.flatMap(({ clean, noisy, mask }) => [clean, noisy].map((pass) => ({ ...pass, mask })));
    const encoded = (await encodeByLength(encoder, passes)).map((encoding, index) => ({
      ...passes[index],
      ...encoding,
    }));
    yield* some.map(({ errors }, index) => {
      const [clean, noisy] = encoded.slice(2 * index);
      return errors.flatMap(({ kind, clean: cleanWord, noisy: noisyWord }, swept) =>
        kind === "replaced" ? [{ clean, noisy, cleanWord, noisyWord, swept }] : [],
      );
    });
  }
}

/** Adds to the heads' sums, with no head masked. */
export async function rateHeads(
  encoder: Encoder,
  cases: readonly Case[],
  heads: RatedHead[],
  representation: Representation,
): Promise<void> {
  const unmasked = cases.map((one) => ({ ...one, mask: [] }));
  for await (const comparisons of compare(encoder, unmasked)) {
    const repairs = comparisons.map((comparison) => measureRepair(comparison, [], representation));
    for (const rated of heads) {
      for (const measure of ["excessGain", "influence"] as const) {
        rated[measure] += sum(repairs.map((repair) => repair[measure][rated.layer - 1][rated.head - 1]));
      }
    }
  }
}

export async function observeCases(
  setup: TranslatingSetup,
  cases: readonly MaskedCase[],
  options: SearchOptions,
): Promise<Observation[]> {
  const { encoder } = setup.model;
  const last = encoder.network.layers;
  const standardised = await standardisedFor(setup);
  const requests = cases.flatMap(({ clean, noisy, mask }) => [clean, noisy].map(({ text }) => ({ text, mask })));
  const translations = await translateAll(setup, requests, options);

  const unswept = cases.map((one) => ({ ...one, noisy: { ...one.noisy, swept: undefined } }));
  const observations: Observation[] = [];
  for await (const comparisons of compare(encoder, unswept)) {
    options.signal?.throwIfAborted();
    const index = observations.length;
    const distancesBy = ({ of }: Representation): number[] =>
      comparisons.map(({ clean, noisy, cleanWord, noisyWord }) =>
        wordDistance(of(noisy, noisyWord, last), of(clean, cleanWord, last)),
      );
    observations.push({
      distances: distancesBy(AS_PUBLISHED),
      standardisedDistances: distancesBy(standardised),
      clean: sentenceStatistics(translations[2 * index].text, cases[index].reference),
      noisy: sentenceStatistics(translations[2 * index + 1].text, cases[index].reference),
      cut: translations.slice(2 * index, 2 * index + 2).some(({ cut }) => cut),
    });
  }
  return observations;
}
