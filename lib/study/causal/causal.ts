import { z } from "zod";
import { mapValues, tabulate } from "../../base/arrays.ts";
import { theOption, UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { pick, seededRandom, shuffled } from "../../base/random.ts";
import type { SavedWork } from "../../base/saved-work.ts";
import { chunksOf, shareOf } from "../../corpus/chunks.ts";
import type { StudyCorpus } from "../../corpus/corpus.ts";
import { checkLanguages } from "../../corpus/language-check.ts";
import { SIGNATURES } from "../../metrics/scores.ts";
import type { Head, Mask } from "../../model/mask.ts";
import type { ErrorType } from "../../noise/error-types.ts";
import { SentenceAnalyzer } from "../../sentence/analyzer.ts";
import { AS_PUBLISHED } from "../../sentence/measures/representation.ts";
import { standardisedFor } from "../../sentence/measures/word-statistics.ts";
import type { Setup } from "../../sentence/setup.ts";
import { planChunk, type Skip } from "../plan.ts";
import { causalSchema, type CausalTest, HEAD_CHOICES, type HeadChoice } from "../quality-file.ts";
import { settingsOf, type StudyHooks, type StudyRequest } from "../run.ts";
import { rounded } from "../sums/finish.ts";
import { surveyCorpus } from "../survey.ts";
import { loadReadouts } from "../tracing/trace-errors.ts";
import {
  type Case,
  type Condition,
  contrastOf,
  observeCases,
  outcomeOf,
  type RatedHead,
  rateHeads,
  unratedHeads,
} from "./measures.ts";

export const DEFAULT_SIZES = [2, 4, 8];
export const DEFAULT_DRAWS = 2;

export interface CausalRequest extends Pick<StudyRequest, "seed" | "limit" | "beams" | "ablation"> {
  /** A sentence gets one error, of a type drawn from those of these that it can take. Left out, the paper's three. */
  errors?: readonly ErrorType[] | null;
  /** The numbers of heads to mask. */
  sizes?: readonly number[];
  /** How many random masks of each size a sentence gets. */
  draws?: number;
  /** Ranks the heads by the paper's distance, in place of the standardised one. */
  asPublished?: boolean;
}

export interface CausalHooks extends Pick<StudyHooks, "signal" | "onProgress"> {
  onSkipped?(skip: Skip): void;
  /** Goes on from this work of the same test, and saves to it now and then, and at a stop. */
  work?: SavedWork;
}

/** All that a causal test remembers between two chunks. */
interface CausalState {
  /** How many are done of the even half, which is tested, and of the odd half, which ranks the heads. */
  chunks: [even: number, odd: number];
  rated: RatedHead[];
  chosenOn: number;
  cut: number;
  unmasked: Condition;
  /** By number of heads masked. */
  masked: Record<HeadChoice, Condition>[];
}

const count = z.int().nonnegative();
const numbers = z.array(z.number());
const observation = z.object({
  cut: z.boolean(),
  distances: numbers,
  standardisedDistances: numbers,
  damage: z.number().optional(),
  clean: numbers.optional(),
  noisy: numbers.optional(),
});
const condition = z.array(z.array(observation));

export const causalStateSchema: z.ZodType<CausalState> = z.object({
  chunks: z.tuple([count, count]),
  rated: z.array(z.object({ layer: count, head: count, excessGain: z.number(), influence: z.number() })),
  chosenOn: count,
  cut: count,
  unmasked: condition,
  masked: z.array(z.object({ excessGain: condition, influence: condition, random: condition })),
});

function sortedSizes(sizes: readonly number[], heads: number): number[] {
  if (sizes.length > 0 && sizes.every((k) => Number.isInteger(k) && k >= 1 && k <= heads)) {
    return [...new Set(sizes)].sort((a, b) => a - b);
  }
  throw new UserError(
    `Cannot mask ${sizes.join(", ")} heads: the model has ${heads}. Give numbers from 1 to ${heads}.`,
  );
}

/**
 * Ranks the heads on the odd sentences, and masks them in both forms of the even ones. A signal gives a partial test,
 * or rejects with its reason if no sentence has been tested.
 */
export async function runCausalTest(
  setup: Setup,
  corpus: StudyCorpus,
  request: CausalRequest = {},
  { signal, onProgress, onSkipped, work }: CausalHooks = {},
): Promise<CausalTest> {
  const { encoder } = setup.model;
  const unrated = unratedHeads(encoder.network);
  const sizes = sortedSizes(request.sizes ?? DEFAULT_SIZES, unrated.length);
  const { draws = DEFAULT_DRAWS } = request;
  const settings = settingsOf({ ...request, mask: [], shard: null }, setup, corpus);
  const { errors, seed, limit, beams, reference } = settings;
  const ablation = request.ablation === "mean" ? request.ablation : undefined;
  await loadReadouts(setup);
  await checkLanguages(corpus, setup.task);
  const total = shareOf((await surveyCorpus(corpus, limit, signal)).count, settings);
  const analyzer = new SentenceAnalyzer(setup);

  let state: CausalState = {
    chunks: [0, 0],
    rated: unrated,
    chosenOn: 0,
    cut: 0,
    unmasked: [],
    masked: sizes.map(() => ({ excessGain: [], influence: [], random: [] })),
  };
  work?.restore(causalStateSchema, (saved) => (state = saved));
  const { chunks, rated, unmasked, masked } = state;

  /** A chunk counts as done when the next is asked for. */
  async function* half(parity: 0 | 1, stage: string): AsyncGenerator<Case[]> {
    const size = Math.floor((total + parity) / 2);
    let [done, met] = [0, 0];
    for await (const chunk of chunksOf(corpus, settings, (skip) => parity && onSkipped?.(skip))) {
      const entries = chunk.filter(({ ordinal }) => ordinal % 2 === parity);
      done += entries.length;
      if (entries.length === 0 || met++ < chunks[parity]) continue;
      signal?.throwIfAborted();
      const plans = planChunk(entries, analyzer, settings, (skip) => onSkipped?.(skip));
      const cases = plans.flatMap(({ ordinal, reference, clean, trials }): Case[] => {
        const usable = trials.filter(({ errors }) => errors.some(({ kind }) => kind === "replaced"));
        if (usable.length === 0) return [];
        return [{ ordinal, reference, clean, ...pick(usable, seededRandom(seed, "causal", ordinal)) }];
      });
      yield cases;
      chunks[parity]++;
      if (work?.isDue()) await work.save(state);
      onProgress?.({ stage, done, total: size, unit: "items" });
    }
    if ((parity ? state.chosenOn : unmasked.length) > 0) return;
    const half = `${parity ? "odd" : "even"} half of ${corpus.name} (${counted(size, "sentence")})`;
    throw new UserError(`The ${half} gives no error. Give more text, or other types with ${theOption("errors")}.`);
  }

  /** Saves if the error is the signal's, and says whether it is. */
  async function savedAtStop(error: unknown): Promise<boolean> {
    if (!signal?.aborted || error !== signal.reason) return false;
    if (chunks[1] > 0) await work?.save(state, { midway: true });
    return true;
  }

  try {
    for await (const cases of half(1, "Ranking the heads")) {
      await rateHeads(encoder, cases, rated, request.asPublished ? AS_PUBLISHED : await standardisedFor(setup));
      state.chosenOn += cases.length;
    }
  } catch (error) {
    await savedAtStop(error);
    throw error;
  }
  const leading = (order: readonly Head[], k = sizes.at(-1)): Head[] =>
    order.slice(0, k).map(({ layer, head }) => ({ layer, head }));
  const heads = {
    excessGain: leading(rated.toSorted((a, b) => b.excessGain - a.excessGain)),
    influence: leading(rated.toSorted((a, b) => b.influence - a.influence)),
  };

  // Every sentence has its own random masks, so that an interval covers the luck of the draw too.
  const masksOf = (choice: HeadChoice, k: number, { ordinal }: Case): Mask[] =>
    choice === "random"
      ? tabulate(draws, (draw) => leading(shuffled(rated, seededRandom(seed, "heads", ordinal, draw)), k))
      : [leading(heads[choice], k)];

  let partial = false;
  try {
    for await (const cases of half(0, "Masking the heads")) {
      const runs = cases.map((one) => [
        { condition: unmasked, masks: [[]] },
        ...sizes.flatMap((k, index) =>
          HEAD_CHOICES.map((choice) => ({ condition: masked[index][choice], masks: masksOf(choice, k, one) })),
        ),
      ]);
      const trials = cases.map((one, index) => ({ one, masks: runs[index].flatMap(({ masks }) => masks) }));
      const observations = await observeCases(setup, trials, { ablation, beams, signal });
      state.cut += observations.filter((observation) => observation.cut).length;
      for (const { condition, masks } of runs.flat()) condition.push(observations.splice(0, masks.length));
    }
  } catch (error) {
    partial = (await savedAtStop(error)) && unmasked.length > 0;
    if (!partial) throw error;
  }

  const { chosenOn, cut } = state;
  const test = {
    ...{ errors, seed, limit, draws, ablation, beams, reference, partial, chosenOn, cut, heads },
    rankedBy: request.asPublished ? "published" : "standardised",
    signature: reference && SIGNATURES.chrf,
    testedOn: unmasked.length,
    unmasked: outcomeOf(unmasked, seed),
    masked: masked.map(({ excessGain, ...others }, index) => ({
      k: sizes[index],
      ...mapValues({ excessGain, ...others }, (condition) => outcomeOf(condition, seed)),
      against: mapValues(others, (condition) => contrastOf(excessGain, condition, seed)),
    })),
  };
  return causalSchema.parse(rounded(test));
}
