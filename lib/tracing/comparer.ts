import { free, sum } from "../base/arrays.ts";
import type { Encoding } from "../model/encoding.ts";
import { type Anchors, UNANCHORED } from "../model/engine/anchors.ts";
import type { ForcedPass, ForceOptions } from "../model/engine/decoder/forced.ts";
import type { EncodeOptions } from "../model/engine/encoder.ts";
import type { Sequence } from "../model/engine/sequence.ts";
import type { Readout } from "./readout.ts";

/** A pass of the encoder, and then of what reads it out. */
export interface Run {
  sequence: Sequence;
  /** Its first states, which are not computed again. */
  begun?: Encoding;
  /** The run that it is measured against, and by token, that run's token in its place. */
  against?: { reference: Run; counterparts: Anchors; tail: number };
}

export interface Compared extends ForcedPass {
  encoding: Encoding;
  damage: number;
}

/** A run's references, the furthest first, and then the run. */
export function lineOf(run: Run): Run[] {
  return run.against ? [...lineOf(run.against.reference), run] : [run];
}

export type Pause = ForceOptions["pause"];

/** Measures runs against each other along one translation or sentence. */
export class Comparer {
  /** `pause` is awaited between any two runs of the runtime, and stops the work by throwing. */
  constructor(
    readonly readout: Readout,
    public pause?: Pause,
  ) {}

  /** One batch, whose runs all begin at one state. Gives each of them and of their references. */
  async compare(
    wanted: readonly Run[],
    options: Pick<ForceOptions, "attention"> & Pick<EncodeOptions, "parts"> = {},
  ): Promise<Map<Run, Compared>> {
    const { pause } = this;
    const runs = [...new Set(wanted.flatMap(lineOf))];
    const references = runs.map(({ against }) => (against ? runs.indexOf(against.reference) : UNANCHORED));
    const anchors = runs.flatMap(({ sequence, against }, index) => {
      if (!against) return sequence.ids.map(() => UNANCHORED);
      const first = sum(runs.slice(0, references[index]).map((run) => run.sequence.ids.length));
      return against.counterparts.map((token) => (token === UNANCHORED ? token : first + token));
    });
    const encodings = await this.readout.encoder.encode(
      runs.map(({ sequence }) => sequence),
      runs.map(({ begun }) => begun),
      { ...options, anchors, pause },
    );
    const sources = encodings.map(({ states }) => states[states.length - 1]);
    const tails = runs.map(({ against }) => against?.tail ?? 0);
    const passes = await this.readout.read({ sources, references, anchors }, tails, { ...options, pause });
    return new Map(
      runs.map((run, index) => {
        // The last digit of a sum can take a divergence below 0.
        const divergence = passes[index].divergence.map((value) => Math.max(0, value));
        return [run, { ...passes[index], divergence, damage: sum(divergence), encoding: encodings[index] }];
      }),
    );
  }

  /** The same, but keeps nothing. Left to the collector, a map's passes would pile up in a tab. */
  async damages(runs: readonly Run[]): Promise<number[]> {
    const compared = await this.compare(runs);
    const [first] = runs;
    // A batch's states of one layer lie in one array.
    for (const { data } of compared.get(first)!.encoding.states.slice(first.begun?.states.length ?? 1)) free(data);
    return runs.map((run) => compared.get(run)!.damage);
  }
}
