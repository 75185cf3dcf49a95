import { tabulate } from "../base/arrays.ts";
import { type Matrix, matrix, stack } from "../base/matrix.ts";
import type { Encoding, Framed } from "../model/encoding.ts";
import { readByLength } from "../model/engine/by-length.ts";
import type { Model, ModelAtTask } from "../model/model.ts";

/** A corpus's word states, kept by state: a probe is trained on one state at a time. */
export interface StateStore {
  append(state: number, rows: Matrix): void;
  read(state: number): Matrix;
  remove(): void;
  /** The most bytes of states that may wait in memory for their turn. If left out, those of 256 sentences. */
  mostWaiting?: number;
}

export type MakeStateStore = (states: number, width: number) => StateStore;

export const statesInMemory: MakeStateStore = (states) => {
  const kept = tabulate(states, (): Matrix[] => []);
  return { append: (state, rows) => kept[state].push(rows), read: (state) => stack(kept[state]), remove() {} };
};

/** How many sentences are encoded before their states go to the store. */
const CHUNK = 256;

/** How many of the sentences to encode at once. A sentence's result is the same in any batch, so this changes only the speed. */
function chunkLength(sentences: readonly Framed[], mostTokens: number): number {
  let tokens = 0;
  const tooMany = sentences.findIndex(({ ids }) => (tokens += ids.length) > mostTokens);
  return tooMany < 0 ? sentences.length : Math.max(1, tooMany);
}

/** What one token's states take, from the embedding to the last. */
export function stateBytes({ manifest: { network } }: Model): number {
  return (network.layers + 1) * network.width * Float32Array.BYTES_PER_ELEMENT;
}

/** Encodes sentences, and stores what `read` takes from each: by state, a vector for each word. */
export async function encodeToStore<S extends Framed>(
  store: StateStore,
  { model }: ModelAtTask,
  sentences: readonly S[],
  read: (sentence: S & Encoding) => Float32Array[][],
  onDone: (sentences: number) => void,
): Promise<void> {
  const mostTokens = (store.mostWaiting ?? Infinity) / stateBytes(model);
  for (let first = 0; first < sentences.length;) {
    const next = sentences.slice(first, first + CHUNK);
    const chunk = next.slice(0, chunkLength(next, mostTokens));
    const rows = await readByLength(model.encoder, chunk, (encoding, index) => {
      onDone(1);
      return read({ ...chunk[index], ...encoding }).map((words) =>
        stack(words.map((values) => matrix(1, values.length, values))),
      );
    });
    rows[0].forEach((_, state) => store.append(state, stack(rows.map((states) => states[state]))));
    first += chunk.length;
  }
}
