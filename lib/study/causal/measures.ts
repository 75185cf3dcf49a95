import { mapValues, mean, sum, tabulate } from "../../base/arrays.ts";
import { bootstrap } from "../../maths/bootstrap.ts";
import { wordDistance } from "../../maths/distance.ts";
import { corpusScores, sentenceStatistics, type Statistics, sumStatistics } from "../../metrics/scores.ts";
import { partMeansFor } from "../../model/ablation.ts";
import { encodeByLength } from "../../model/engine/by-length.ts";
import type { Encoder } from "../../model/engine/encoder.ts";
import type { Intervention } from "../../model/engine/intervention.ts";
import type { Ablation, GridShape, Head, Mask } from "../../model/mask.ts";
import { type SearchOptions, translateAll } from "../../model/translate/translating.ts";
import { type Comparison, measureRepair } from "../../sentence/measures/heads.ts";
import { AS_PUBLISHED, type Representation } from "../../sentence/measures/representation.ts";
import { standardisedFor } from "../../sentence/measures/word-statistics.ts";
import type { Setup } from "../../sentence/setup.ts";
import { alignWith } from "../../tracing/counterparts.ts";
import { knockOut } from "../../tracing/experiments.ts";
import { PairTracer } from "../../tracing/pair-tracer.ts";
import type { Pass, Trial } from "../plan.ts";
import type { Outcome } from "../quality-file.ts";
import { comparersFor } from "../tracing/trace-errors.ts";

/** A sentence and one noisy form of it, with at least one replaced word. */
export interface Case extends Pick<Trial, "noisy" | "errors"> {
  ordinal: number;
  reference?: string;
  clean: Pass;
}

/** A case with the same heads masked in both of its sentences. */
interface MaskedCase extends Case, Intervention {}

export interface Observation {
  /** The length limit ended one of the two translations. */
  cut: boolean;
  /** At the last state, by error word. */
  distances: number[];
  standardisedDistances: number[];
  /** Absent from work that was saved before it was measured. */
  damage?: number;
  /** If there is a reference. */
  clean?: Statistics;
  noisy?: Statistics;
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
    const passes = some.flatMap(({ clean, noisy, mask, means }) =>
      [clean, noisy].map((pass) => ({ ...pass, mask, means })),
    );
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

/** A case, and each mask that it is to be observed under. */
export interface Trials {
  one: Case;
  masks: Mask[];
}

export interface ObserveOptions extends SearchOptions {
  ablation?: Ablation;
}

async function damagesOf(
  setup: Setup,
  trials: readonly Trials[],
  means: Intervention["means"],
  signal?: AbortSignal,
): Promise<number[]> {
  const comparers = await comparersFor(
    setup,
    trials.map(({ one }) => one.clean),
    signal,
  );
  const damages: number[] = [];
  for (const [index, { one, masks }] of trials.entries()) {
    const { clean, noisy } = one;
    const tracer = await PairTracer.begin(comparers[index], clean, alignWith(clean, noisy), { means });
    damages.push(...(await tracer.runAll([masks.map((mask) => knockOut(tracer.baseline, mask))]))[0]);
  }
  return damages;
}

/** Gives an observation for each mask of each case, in order. */
export async function observeCases(
  setup: Setup,
  trials: readonly Trials[],
  options: ObserveOptions,
): Promise<Observation[]> {
  const { ablation, signal } = options;
  const { encoder } = setup.model;
  const last = encoder.network.layers;
  const standardised = await standardisedFor(setup);
  const means = ablation === "mean" ? await partMeansFor(setup) : undefined;
  const cases = trials.flatMap(({ one, masks }) =>
    masks.map((mask) => ({ ...one, noisy: { ...one.noisy, swept: undefined }, mask, means })),
  );
  const damages = await damagesOf(setup, trials, means, signal);
  const requests = cases.flatMap(({ clean, noisy, mask, reference }) =>
    reference === undefined ? [] : [clean, noisy].map(({ text }) => ({ text, mask, ablation })),
  );
  const translations = requests.length > 0 ? await translateAll(setup, requests, options) : [];

  const observations: Observation[] = [];
  for await (const comparisons of compare(encoder, cases)) {
    signal?.throwIfAborted();
    const index = observations.length;
    const { reference } = cases[index];
    const distancesBy = ({ of }: Representation): number[] =>
      comparisons.map(({ clean, noisy, cleanWord, noisyWord }) =>
        wordDistance(of(noisy, noisyWord, last), of(clean, cleanWord, last)),
      );
    const translated = reference === undefined ? [] : translations.splice(0, 2);
    const [clean, noisy] = translated.map(({ text }) => sentenceStatistics(text, reference!));
    observations.push({
      distances: distancesBy(AS_PUBLISHED),
      standardisedDistances: distancesBy(standardised),
      ...{ damage: damages[index], clean, noisy },
      cut: translated.some(({ cut }) => cut),
    });
  }
  return observations;
}

/** What one way of masking gave: by sentence, then by mask. A sentence is resampled with all of its masks. */
export type Condition = Observation[][];

type Measures = Partial<Record<keyof Outcome, number>>;

/** Gives the measures of any resample: those that every observation has. */
function measurer(condition: Condition): (sentences: number[]) => Measures {
  const all = condition.flat();
  const [hasDamage, isScored] = [all.every(({ damage }) => damage !== undefined), all.every(({ clean }) => clean)];
  return (sentences) => {
    const observations = sentences.flatMap((sentence) => condition[sentence]);
    const chrfOf = (side: "clean" | "noisy"): number =>
      corpusScores(sumStatistics(observations.map((observation) => observation[side]!))).chrf;
    const cleanChrf = isScored ? chrfOf("clean") : null;
    return {
      distance: mean(observations.flatMap(({ distances }) => distances)),
      standardisedDistance: mean(observations.flatMap(({ standardisedDistances }) => standardisedDistances)),
      ...(hasDamage && { damage: mean(observations.map(({ damage }) => damage!)) }),
      ...(cleanChrf !== null && { cleanChrf, chrfDifference: cleanChrf - chrfOf("noisy") }),
    };
  };
}

export function outcomeOf(condition: Condition, seed: number): Outcome {
  return bootstrap(condition.length, measurer(condition) as (sentences: number[]) => Required<Measures>, { seed });
}

/** The first outcome less the second, with each resample taking the same sentences from both. */
export function contrastOf(first: Condition, second: Condition, seed: number): Outcome {
  const [ofFirst, ofSecond] = [first, second].map(measurer);
  function difference(sentences: number[]): Required<Measures> {
    const other = ofSecond(sentences);
    return mapValues(ofFirst(sentences), (value, key) => value - other[key]!);
  }
  return bootstrap(first.length, difference, { seed });
}
