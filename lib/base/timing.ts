import { quantile } from "d3";
import { tabulate } from "./arrays.ts";

/** Does one round's work, and gives the milliseconds that count. */
export type Contender = (round: number) => Promise<number>;

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs each contender once a round, so that a change in the machine's load hits all alike. They take turns to go
 * first. The warm-up rounds come first in the count, and their times are dropped. A rest before each turn lets the
 * threads of the one before stop spinning.
 */
export async function interleave<Name extends string>(
  contenders: Record<Name, Contender>,
  { rounds, warmUp = 0, restMs }: { rounds: number; warmUp?: number; restMs?: number },
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contenders) as Name[];
  const times = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const name of tabulate(names.length, (turn) => names[(round + turn) % names.length])) {
      if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs));
      const time = await contenders[name](round);
      if (round >= warmUp) times[name].push(time);
    }
  }
  return times;
}

/** Round by round. */
export function ratios(times: readonly number[], against: readonly number[]): number[] {
  return times.map((time, round) => time / against[round]);
}

/** The median with its quartiles, as in "1.21 (1.16 to 1.24)". */
export function spread(values: readonly number[], digits: number): string {
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(values, share)!.toFixed(digits));
  return `${middle} (${low} to ${high})`;
}
