import { mapValues, mean, sum, tabulate } from "../../base/arrays.ts";
import { bootstrap } from "../../maths/bootstrap.ts";
import { wordDistance } from "../../maths/distance.ts";
import { corpusScores, sentenceStatistics, type Statistics, sumStatistics } from "../../metrics/scores.ts";
import { encodeByLength } from "../../model/engine/by-length.ts";
import type { Encoder } from "../../model/engine/encoder.ts";
import type { GridShape, Head, Mask } from "../../model/mask.ts";
import { type SearchOptions, translateAll } from "../../model/translate/translating.ts";
import { type Comparison, measureRepair } from "../../sentence/measures/heads.ts";
import { AS_PUBLISHED, type Representation } from "../../sentence/measures/representation.ts";
import { standardisedFor } from "../../sentence/measures/word-statistics.ts";
import type { Setup } from "../../sentence/setup.ts";
import type { Pass, Trial } from "../plan.ts";
import type { Outcome } from "../quality-file.ts";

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
  setup: Setup,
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

/** What one way of masking gave: by sentence, then by mask. A sentence is resampled with all of its masks. */
export type Condition = Observation[][];

function measure(condition: Condition, sentences: number[]): Record<keyof Outcome, number> {
  const observations = sentences.flatMap((sentence) => condition[sentence]);
  const [clean, noisy] = (["clean", "noisy"] as const).map(
    (side) => corpusScores(sumStatistics(observations.map((observation) => observation[side]))).chrf,
  );
  const distance = mean(observations.flatMap(({ distances }) => distances));
  const standardisedDistance = mean(observations.flatMap(({ standardisedDistances }) => standardisedDistances));
  return { distance, standardisedDistance, cleanChrf: clean, chrfDifference: clean - noisy };
}

export function outcomeOf(condition: Condition, seed: number): Outcome {
  return bootstrap(condition.length, (sentences) => measure(condition, sentences), { seed });
}

/** The first outcome less the second, with each resample taking the same sentences from both. */
export function contrastOf(first: Condition, second: Condition, seed: number): Outcome {
  function difference(sentences: number[]): Record<keyof Outcome, number> {
    const other = measure(second, sentences);
    return mapValues(measure(first, sentences), (value, key) => value - other[key]);
  }
  return bootstrap(first.length, difference, { seed });
}
