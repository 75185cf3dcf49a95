import { free, tabulate } from "../../base/arrays.ts";
import type { Encoding } from "../encoding.ts";
import type { Encoder } from "./encoder.ts";
import { effectAt } from "./intervention.ts";
import { inputOf, type Sequence } from "./sequence.ts";
import { commonPrefix, neededTokens, type Past } from "./token-rows.ts";

/** Beside those of the latest call: enough for the controls, masked and not, to outlast a call that leaves them out. */
const OLDER_PASSES = 10;

interface Pass {
  /** By state, what decides it besides the states before: the sentence, and then each layer's effect. */
  keys: string[];
  /** The tokens that have states. */
  ids: readonly number[];
  encoding: Encoding;
}

/** The arrays that hold some passes, by their buffer. Passes share them. A layer's sweeps lie in one. */
function arraysOf(passes: Iterable<Pass>): Map<ArrayBufferLike, Float32Array> {
  const matrices = [...passes].flatMap(({ encoding: { states, sweeps } }) => [
    ...states,
    ...sweeps.flatMap(([first]) => first?.withoutHead ?? []),
  ]);
  return new Map(matrices.map(({ data }) => [data.buffer, data]));
}

const identities = new WeakMap<object, number>();
let nextIdentity = 0;

/** Writes a number for an array of activations, which is far shorter than its values. */
function byIdentity(_: string, value: unknown): unknown {
  if (!(value instanceof Float32Array)) return value;
  if (!identities.has(value)) identities.set(value, nextIdentity++);
  return identities.get(value);
}

/** Keeps the latest passes, so that an edit reruns one sentence and a mask change only the layers from it on. */
export class PassCache {
  /** Most recently used first. */
  private passes = new Map<string, Pass>();
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(private readonly encoder: Pick<Encoder, "encode" | "network">) {}

  /** Calls take turns. Read each result before the next call, which may free its passes. */
  encode(sequences: readonly Sequence[]): Promise<Encoding[]> {
    const call = this.lastCall.then(() => this.encodeNow(sequences));
    this.lastCall = call.catch(() => {});
    return call;
  }

  private async encodeNow(sequences: readonly Sequence[]): Promise<Encoding[]> {
    const { network } = this.encoder;
    const { layers, heads } = network;
    const requests = sequences.map((sequence) => {
      const effects = tabulate(layers, (index) => effectAt(sequence, index + 1, heads));
      const keys = [inputOf(sequence), ...effects].map((part) => JSON.stringify(part, byIdentity));
      return { sequence, keys, ids: sequence.ids.slice(0, neededTokens(sequence, network)), name: keys.join() };
    });
    const distinct = [...new Map(requests.map((request) => [request.name, request])).values()];
    const encodings = await this.encoder.encode(
      distinct.map(({ sequence }) => sequence),
      distinct.map(({ keys }) => this.begun(keys)),
      { pasts: network.causal ? distinct.map((request) => this.pastOf(request)) : [] },
    );
    const fresh = new Map(
      distinct.map(({ name, keys, ids }, index) => [name, { keys, ids, encoding: encodings[index] }]),
    );
    const older = [...this.passes].filter(([name]) => !fresh.has(name));
    this.keep(new Map([...fresh, ...older.slice(0, OLDER_PASSES)]));
    return requests.map(({ name }) => fresh.get(name)!.encoding);
  }

  /** Left to the collector, dropped passes pile up to some 60 MB in a tab. */
  private keep(passes: Map<string, Pass>): void {
    const kept = arraysOf(passes.values());
    for (const [buffer, array] of arraysOf(this.passes.values())) if (!kept.has(buffer)) free(array);
    this.passes = passes;
  }

  /** As many first tokens as any kept pass under the same effects can give. */
  private pastOf(wanted: Pick<Pass, "keys" | "ids">): Past | undefined {
    let longest: Past | undefined;
    for (const { keys, ids, encoding } of this.passes.values()) {
      const tokens = commonPrefix(ids, wanted.ids);
      if (tokens > (longest?.tokens ?? 0) && keys.every((key, state) => state === 0 || key === wanted.keys[state]))
        longest = { states: encoding.states, tokens };
    }
    return longest;
  }

  /** As many layers as any kept pass can give. */
  private begun(wanted: readonly string[]): Encoding | undefined {
    let longest: Encoding | undefined;
    for (const { keys, encoding } of this.passes.values()) {
      const firstChange = keys.findIndex((key, state) => key !== wanted[state]);
      const layers = (firstChange < 0 ? keys.length : firstChange) - 1;
      if (layers > (longest?.sweeps.length ?? 0))
        longest = { states: encoding.states.slice(0, layers + 1), sweeps: encoding.sweeps.slice(0, layers) };
    }
    return longest;
  }
}
