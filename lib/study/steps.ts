import type { Encoding } from "../analysis/encoding.ts";
import { encodeByLength } from "../engine/by-length.ts";
import type { Encoder } from "../engine/encoder.ts";
import { type Pass, passesOf, type Plan } from "./plan.ts";

/** The work between two chances to stop: one batch. */
const STEP_TOKENS = 512;

export interface Step {
  /** The plans whose last pass was in this step. Their encodings are dropped at the next. */
  ready: Plan[];
  encodings: ReadonlyMap<Pass, Encoding>;
}

/** Encodes a chunk, longest first. An entry's passes are of nearly one length, so few are held at a time. */
export async function* encodeInSteps(encoder: Encoder, plans: readonly Plan[]): AsyncGenerator<Step> {
  const queue = plans.flatMap(passesOf).sort((a, b) => b.ids.length - a.ids.length);
  const waiting = new Set(plans);
  const encodings = new Map<Pass, Encoding>();
  while (queue.length > 0) {
    const passes = queue.splice(0, Math.ceil(STEP_TOKENS / queue[0].ids.length));
    (await encodeByLength(encoder, passes)).forEach((encoding, index) => encodings.set(passes[index], encoding));
    const ready = [...waiting].filter((plan) => passesOf(plan).every((pass) => encodings.has(pass)));
    yield { ready, encodings };
    for (const plan of ready) {
      waiting.delete(plan);
      for (const pass of passesOf(plan)) encodings.delete(pass);
    }
  }
}
