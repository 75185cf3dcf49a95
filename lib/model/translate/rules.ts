import type { Prediction } from "../engine/decoder/output-layer.ts";
import type { Generation } from "../pack/decoder-manifest.ts";

/** What a checkpoint's generation settings say of one beam's next token. */
export interface Rules {
  forced?: number;
  banned: Set<number>;
  penalized: Set<number>;
}

/** A token that may come next. */
export interface Choice {
  token: number;
  /** What the search adds up: a log-probability after the rules. */
  score: number;
  /** The model's own, before any rule. */
  probability: number;
}

function matchesAt(ids: readonly number[], start: number, run: readonly number[]): boolean {
  return run.every((id, offset) => ids[start + offset] === id);
}

/** `ids` begins with the start token. */
export function rulesAfter(ids: readonly number[], generation: Generation): Rules {
  const { forcedFirst, forcedLast, maxLength, minLength, ends, noRepeatSize, repetitionPenalty } = generation;
  const forced =
    (ids.length === maxLength - 1 ? forcedLast : undefined) ?? (ids.length === 1 ? forcedFirst : undefined);
  const banned = new Set(ids.length < minLength ? ends : []);
  for (const run of generation.banned) {
    if (run.length <= ids.length && matchesAt(ids, ids.length - run.length + 1, run.slice(0, -1)))
      banned.add(run.at(-1)!);
  }
  if (noRepeatSize > 0) {
    const tail = ids.slice(ids.length - noRepeatSize + 1);
    for (let start = 0; start + noRepeatSize <= ids.length; start++) {
      if (matchesAt(ids, start, tail)) banned.add(ids[start + noRepeatSize - 1]);
    }
  }
  return { forced, banned, penalized: new Set(repetitionPenalty === 1 ? [] : ids) };
}

/** The tokens whose logits the rules need. */
export function namedBy({ forced, banned, penalized }: Rules): number[] {
  return forced === undefined ? [...new Set([...banned, ...penalized])] : [forced];
}

export function choicesUnder(rules: Rules, { logits, logTotal }: Prediction, generation: Generation): Choice[] {
  const { repetitionPenalty, renormalize, beams } = generation;
  const probabilityOf = (token: number): number => Math.exp((logits.get(token) ?? -Infinity) - logTotal);
  if (rules.forced !== undefined) return [{ token: rules.forced, score: 0, probability: probabilityOf(rules.forced) }];

  const penalize = (value: number): number => (value < 0 ? value * repetitionPenalty : value / repetitionPenalty);
  const choices: Choice[] = [];
  let mass = 1;
  for (const [token, logit] of logits) {
    const probability = probabilityOf(token);
    let score = logit - logTotal;
    if (rules.banned.has(token)) score = -Infinity;
    // transformers penalizes logits in a greedy search, and log-probabilities in a beam search.
    else if (rules.penalized.has(token)) score = beams === 1 ? penalize(logit) - logTotal : penalize(score);
    mass += Math.exp(score) - probability;
    if (score > -Infinity) choices.push({ token, score, probability });
  }
  // The mass is found by subtraction, so rounding could take it below that of the choices themselves.
  const logMass = renormalize ? Math.log(Math.max(mass, ...choices.map(({ score }) => Math.exp(score)))) : 0;
  return choices.map((choice) => ({ ...choice, score: choice.score - logMass }));
}
