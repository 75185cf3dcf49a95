import { tabulate } from "../base/arrays.ts";
import { type Matrix, matrix, stack } from "../base/matrix.ts";
import type { Encoding, Framed } from "../model/encoding.ts";
import { readByLength } from "../model/engine/by-length.ts";
import type { ModelAtTask } from "../model/model.ts";

/** A corpus's word states, kept by state: a probe is trained on one state at a time. */
export interface StateStore {
  append(state: number, rows: Matrix): void;
  read(state: number): Matrix;
  remove(): void;
}

export type MakeStateStore = (states: number, width: number) => StateStore;

export const statesInMemory: MakeStateStore = (states) => {
  const kept = tabulate(states, (): Matrix[] => []);
  return { append: (state, rows) => kept[state].push(rows), read: (state) => stack(kept[state]), remove() {} };
};

/** How many sentences are encoded before their states go to the store. */
const CHUNK = 256;

/** Encodes sentences, and stores what `read` takes from each: by state, a vector for each word. */
export async function encodeToStore<S extends Framed>(
  store: StateStore,
  { model }: ModelAtTask,
  sentences: readonly S[],
  read: (sentence: S & Encoding) => Float32Array[][],
  onDone: (sentences: number) => void,
): Promise<void> {
  for (let first = 0; first < sentences.length; first += CHUNK) {
    const chunk = sentences.slice(first, first + CHUNK);
    const rows = await readByLength(model.encoder, chunk, (encoding, index) =>
      read({ ...chunk[index], ...encoding }).map((words) =>
        stack(words.map((values) => matrix(1, values.length, values))),
      ),
    );
    rows[0].forEach((_, state) => store.append(state, stack(rows.map((states) => states[state]))));
    onDone(chunk.length);
  }
}
