import { counted, languageName, signed } from "../../base/format.ts";
import { fixed } from "../../figures/values.ts";
import type { Estimate } from "../../maths/bootstrap.ts";
import type { Experiment } from "./experiment-file.ts";

/** Whether a difference's interval leaves out 0. */
export function isClear({ low, high }: Estimate): boolean {
  return low > 0 || high < 0;
}

export function rangeText({ low, high }: Estimate, digits: number): string {
  return `${fixed(low, digits)} to ${fixed(high, digits)}`;
}

/** A file of results keeps no more. */
export const MOST_DIGITS = 4;

/** `digits` or more, so that an interval that leaves out 0 does not seem to end on it. */
export function digitsToTell(difference: Estimate, digits: number): number {
  const nearEnd = Math.min(Math.abs(difference.low), Math.abs(difference.high));
  const isHidden = isClear(difference) && digits < MOST_DIGITS && Number(nearEnd.toFixed(digits)) === 0;
  return isHidden ? digitsToTell(difference, digits + 1) : digits;
}

export function differenceText(difference: Estimate, leastDigits: number): string {
  const digits = digitsToTell(difference, leastDigits);
  return `${signed(difference.value, digits)} (${rangeText(difference, digits)})`;
}

export const beamsName = (beams: number): string => (beams === 1 ? "greedy search" : `${beams} beams`);

/** Says how large the training was, so that no number is taken for more than it is. */
export function describeTraining({ training, seeds }: Experiment): string[] {
  if (!training) return [];
  const { model, corpus, pairs, corrupted, divergent, steps, batch, lora } = training;
  const start = model === null ? "A new Transformer" : lora ? `${model} with a rank-${lora} adapter` : model;
  const made = corrupted ? [`${corrupted.toLocaleString("en")} were corrupted`] : [];
  const found = divergent === undefined ? [] : [`${divergent.toLocaleString("en")} are tagged divergent`];
  const ofThem = [...made, ...found].join(" and ");
  const seen = steps * batch;
  const unfinished = seen < pairs ? ` A run sees at most ${counted(seen, "pair")}.` : "";
  return [
    `${start}, trained for ${counted(steps, "step")} of ${counted(batch, "pair")} with ${counted(seeds, "seed")}, on ` +
      `${counted(pairs, "pair")} of ${corpus}${ofThem && `, of which ${ofThem}`}.${unfinished}`,
  ];
}

export function describeTest({ tests, seeds, language }: Experiment, test: string, beams: number): string {
  const { sentences } = tests.find(({ name }) => name === test)!;
  const covered = seeds > 1 ? "seeds and sentences" : "sentences alone";
  const task = `into ${languageName(language)} with ${beamsName(beams)}`;
  return `Tested on ${counted(sentences, "sentence")} of ${test}, ${task}. Intervals are 95%, over ${covered}.`;
}
