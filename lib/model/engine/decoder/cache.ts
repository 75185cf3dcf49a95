import { tabulate } from "../../../base/arrays.ts";
import type { Network } from "../../pack/manifest.ts";
import { PADDING_BIAS } from "../batch.ts";

/** The cache grows by this many slots. With a token's score for itself they fill whole vectors, as `LENGTH_STEPS` explains. */
const GROWTH = 16;
/** A new buffer is this many times the size needed. Its pages take no memory until they are written. */
const SPARE_ROOM = 4;

/** Each is sentences × heads × slots × headSize. */
export interface KeysAndValues {
  keys: Float32Array;
  values: Float32Array;
}

/** The source sentences as the decoder's layers read them. */
export interface Sources {
  /** The padded length. */
  tokens: number;
  /** sentences × tokens. */
  bias: Float32Array;
  layers: KeysAndValues[];
}

/**
 * The keys and values of a batch that is being translated. A sentence's beams share one pool of slots, and a beam is a
 * path through them. So reordering beams moves nothing, their common past is held once, and a dead beam's slots are
 * used again.
 */
export class DecoderCache {
  slots = 0;
  /** The position of the token that the current step reads. */
  position = -1;
  readonly past: KeysAndValues[];
  /** sentences × beams × positions: the slot of each token, the current one included. */
  private paths: number[][][];

  constructor(
    private readonly network: Network,
    readonly sources: Sources,
  ) {
    this.past = sources.layers.map(() => ({ keys: new Float32Array(), values: new Float32Array() }));
    this.paths = tabulate(sources.bias.length / sources.tokens, () => [[]]);
  }

  get sentences(): number {
    return this.paths.length;
  }

  /** Starts a step. `parents` is sentences × beams: the beam of the last step that each one continues. */
  advance(parents: readonly (readonly number[])[]): void {
    this.position++;
    let needed = 0;
    this.paths = this.paths.map((paths, sentence) => {
      const taken = new Uint8Array(this.slots);
      for (const parent of parents[sentence]) for (const slot of paths[parent]) taken[slot] = 1;
      let free = 0;
      return parents[sentence].map((parent) => {
        while (taken[free]) free++;
        needed = Math.max(needed, free + 1);
        return [...paths[parent], free++];
      });
    });
    if (needed > this.slots) this.grow(GROWTH * Math.ceil((1 + needed) / GROWTH) - 1);
  }

  /**
   * sentences × biases × beams × (1 + slots): what is added to a token's score for itself, then for each slot.
   * `byDistance` has a row for each head, or else one for all.
   */
  pastBias(byDistance: readonly Float32Array[]): Float32Array {
    const { position, slots } = this;
    const bias = new Float32Array(this.sentences * byDistance.length * this.paths[0].length * (1 + slots));
    bias.fill(PADDING_BIAS);
    let start = 0;
    for (const paths of this.paths) {
      for (const values of byDistance) {
        for (const path of paths) {
          bias[start] = values[0];
          for (let past = 0; past < position; past++) bias[start + 1 + path[past]] = values[position - past];
          start += 1 + slots;
        }
      }
    }
    return bias;
  }

  /** Keeps the current step's, which are sentences × heads × beams × headSize. */
  store(layer: number, { keys, values }: KeysAndValues): void {
    const { heads, headSize } = this.network;
    const past = this.past[layer];
    let from = 0;
    this.paths.forEach((paths, sentence) => {
      for (let head = 0; head < heads; head++) {
        for (const path of paths) {
          const to = ((sentence * heads + head) * this.slots + path[this.position]) * headSize;
          past.keys.set(keys.subarray(from, from + headSize), to);
          past.values.set(values.subarray(from, from + headSize), to);
          from += headSize;
        }
      }
    });
  }

  /** Drops a finished sentence. The last one takes its place, so that no other moves. */
  drop(sentence: number): void {
    const last = this.sentences - 1;
    const without = (data: Float32Array): Float32Array => {
      const size = data.length / (last + 1);
      return data.copyWithin(sentence * size, last * size).subarray(0, last * size);
    };
    for (const layer of [...this.past, ...this.sources.layers]) {
      Object.assign(layer, { keys: without(layer.keys), values: without(layer.values) });
    }
    this.sources.bias = without(this.sources.bias);
    this.paths[sentence] = this.paths[last];
    this.paths.pop();
  }

  /** In place where there is room, since fresh memory costs several times the copy. What a new slot holds is masked. */
  private grow(slots: number): void {
    const blocks = this.sentences * this.network.heads;
    const [before, after] = [this.slots, slots].map((count) => count * this.network.headSize);
    const widen = (data: Float32Array): Float32Array => {
      const bytes = blocks * after * data.BYTES_PER_ELEMENT;
      const buffer = data.buffer.byteLength >= bytes ? data.buffer : new ArrayBuffer(SPARE_ROOM * bytes);
      const wider = new Float32Array(buffer, 0, blocks * after);
      for (let i = blocks - 1; i >= 0; i--) wider.set(data.subarray(i * before, (i + 1) * before), i * after);
      return wider;
    };
    for (const layer of this.past) Object.assign(layer, { keys: widen(layer.keys), values: widen(layer.values) });
    this.slots = slots;
  }
}
