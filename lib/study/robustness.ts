import { mapValues, mean } from "../base/arrays.ts";
import { bootstrap } from "../maths/bootstrap.ts";
import { pairedBootstrap } from "../metrics/paired-bootstrap.ts";
import { corpusScores, sentenceStatistics, SIGNATURES, sumStatistics } from "../metrics/scores.ts";
import { type SearchOptions, translateAll } from "../model/translate/translating.ts";
import type { Setup } from "../sentence/setup.ts";
import type { Pass, Plan } from "./plan.ts";
import { NOISE_SOURCES, type NoiseSource, type Robustness, type ScoredSentence } from "./quality-file.ts";
import type { RowSource } from "./rows/make-row.ts";

/** The bootstrap needs each sentence's counts, so these grow with the corpus, as no other sums do. */
export type ScoredSentences = Partial<Record<NoiseSource, ScoredSentence[]>>;

export interface ScoredPlan {
  scored: ScoredSentences;
  translations: RowSource["translations"];
}

/** Translates the clean and noisy sentences of plans that have references. */
export async function scorePlans(
  setup: Setup,
  plans: readonly Plan[],
  options: SearchOptions,
): Promise<Map<Plan, ScoredPlan>> {
  const passes = plans.flatMap(({ clean, trials }) => [clean, ...trials.map(({ noisy }) => noisy)]);
  const translations = await translateAll(setup, passes, options);
  const translationOf = new Map(passes.map((pass, index) => [pass, translations[index]]));
  const samples = plans.flatMap((plan) =>
    [...new Set([plan.clean, ...plan.trials.map(({ noisy }) => noisy)])].map((pass) => ({ plan, pass })),
  );
  // The source is the clean sentence for both, so that only the translation moves the score.
  const learned = await setup.comet?.score(
    samples.map(({ plan, pass }) => ({
      source: plan.clean.text,
      translation: translationOf.get(pass)!.text,
      reference: plan.reference!,
    })),
  );
  const cometOf = learned && new Map(samples.map(({ pass }, index) => [pass, learned[index]]));
  return new Map(
    plans.map((plan) => {
      const { line, reference, trials } = plan;
      const clean = [...sentenceStatistics(translationOf.get(plan.clean)!.text, reference!)];
      const scored = trials.map(({ source, noisy }) => {
        const counts = [...sentenceStatistics(translationOf.get(noisy)!.text, reference!)];
        const cut = [plan.clean, noisy].some((pass) => translationOf.get(pass)!.cut);
        const comet = cometOf && { clean: cometOf.get(plan.clean), noisy: cometOf.get(noisy) };
        return [source, [{ line, changed: noisy.text !== plan.clean.text, cut, clean, noisy: counts, comet }]];
      });
      const textOf = (pass: Pass): string => translationOf.get(pass)!.text;
      const noisy = new Map(trials.map((trial) => [trial.noisy.text, textOf(trial.noisy)]));
      return [plan, { scored: Object.fromEntries(scored), translations: { clean: textOf(plan.clean), noisy } }];
    }),
  );
}

function cometScore(sentences: readonly ScoredSentence[], seed: number): Robustness["rows"][number]["comet"] {
  const scores = sentences.flatMap(({ comet }) => comet ?? []);
  if (scores.length === 0) return undefined;
  const differenceOn = (chosen: number[]): { comet: number } => ({
    comet: mean(chosen.map((index) => scores[index].clean - scores[index].noisy)),
  });
  const { value: difference, ...ends } = bootstrap(scores.length, differenceOn, { seed }).comet;
  const [clean, noisy] = (["clean", "noisy"] as const).map((side) => mean(scores.map((score) => score[side])));
  return { clean, noisy, difference, ...ends };
}

export function addScored(sums: ScoredSentences, added: ScoredSentences): void {
  for (const source of NOISE_SOURCES) for (const sentence of added[source] ?? []) (sums[source] ??= []).push(sentence);
}

/** Undefined if nothing was scored. */
export function robustnessOf(scored: ScoredSentences, seed: number): Robustness | undefined {
  const sources = NOISE_SOURCES.filter((source) => scored[source]);
  if (sources.length === 0) return undefined;
  const rows = sources.map((source) => {
    // Shards and batches add them in any order.
    const sentences = scored[source]!.toSorted((a, b) => a.line - b.line);
    const sides = [sentences.map(({ clean }) => clean), sentences.map(({ noisy }) => noisy)];
    const [clean, noisy] = sides.map((side) => corpusScores(sumStatistics(side)));
    const scores = mapValues(pairedBootstrap(sides[0], sides[1], { seed }), (difference, metric) => ({
      clean: clean[metric],
      noisy: noisy[metric],
      ...difference,
    }));
    return {
      source,
      sentences: sentences.length,
      changed: sentences.filter(({ changed }) => changed).length,
      cut: sentences.filter(({ cut }) => cut).length,
      ...scores,
      comet: cometScore(sentences, seed),
    };
  });
  return { signatures: { bleu: SIGNATURES.bleu, chrf: SIGNATURES.chrf }, rows };
}
