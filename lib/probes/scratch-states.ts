import { sum, tabulate } from "../base/arrays.ts";
import { matrix } from "../base/matrix.ts";
import type { MakeStateStore } from "./state-store.ts";

/** A file that is read and written by offset, without waiting. A write that does not fit throws. */
export interface ScratchFile {
  write(data: Float32Array, at: number): void;
  read(into: Float32Array, at: number): void;
  clear(): void;
}

/** Of a model of 30 layers, about 50 sentences: enough to batch by length. */
const MOST_WAITING = 96e6;

/** Stores that share one file, since a browser cannot open another without waiting. It is emptied with the last of them. */
export function statesInScratch(file: ScratchFile): MakeStateStore {
  let end = 0;
  let open = 0;
  return (states, width) => {
    const pieces = tabulate(states, (): { at: number; rows: number }[] => []);
    open++;
    return {
      mostWaiting: MOST_WAITING,
      append(state, { rows, data }) {
        file.write(data, end);
        pieces[state].push({ at: end, rows });
        end += data.byteLength;
      },
      read(state) {
        const result = matrix(sum(pieces[state].map(({ rows }) => rows)), width);
        let first = 0;
        for (const { at, rows } of pieces[state]) file.read(result.data.subarray(first, (first += rows * width)), at);
        return result;
      },
      remove() {
        if (--open > 0) return;
        file.clear();
        end = 0;
      },
    };
  };
}
