import { sum } from "../base/arrays.ts";
import type { Encoding } from "../model/encoding.ts";
import type { Model } from "../model/model.ts";
import { type Pass, passesOf, type Plan, type Trial } from "./plan.ts";
import type { PairSurprisal } from "./sums/minimal-pairs.ts";

/** The total surprisals of each of a plan's minimal pairs. It is empty unless the model is causal. */
export async function surprisalsOf(
  { predictor }: Model,
  plan: Plan,
  encodings: ReadonlyMap<Pass, Encoding>,
): Promise<Map<Trial, PairSurprisal>> {
  const trials = plan.trials.filter(({ isPair }) => isPair);
  if (!predictor || trials.length === 0) return new Map();
  const passes = passesOf(plan);
  const byToken = await predictor.surprisals(
    passes.map((pass) => ({ ids: pass.ids, state: encodings.get(pass)!.states.at(-1)! })),
  );
  const totalOf = (pass: Pass): number => sum(Array.from(byToken[passes.indexOf(pass)]));
  return new Map(
    trials.map((trial) => {
      const control = trial.differences === 1 ? trial.errors[0]?.control : null;
      const surprisal = {
        clean: totalOf(plan.scored!),
        noisy: totalOf(trial.noisy),
        control: control ? totalOf(control) : null,
      };
      return [trial, surprisal];
    }),
  );
}
