import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tabulate } from "../../base/arrays.ts";
import { type Matrix, matrix } from "../../base/matrix.ts";
import { fileError } from "../../node/files.ts";
import type { MakeStateStore, StateStore } from "../state-store.ts";

/** A corpus's word states on disk, a file for each state: together they would take gigabytes of memory. */
class StateFiles implements StateStore {
  private readonly folder = mkdtempSync(join(tmpdir(), "errata-states-"));
  private readonly files: { descriptor: number; rows: number }[];

  constructor(
    states: number,
    private readonly width: number,
  ) {
    this.files = tabulate(states, (state) => ({ descriptor: openSync(join(this.folder, `${state}`), "w+"), rows: 0 }));
    process.once("exit", this.remove);
  }

  append(state: number, { rows, data }: Matrix): void {
    try {
      writeFileSync(this.files[state].descriptor, data);
    } catch (error) {
      throw fileError(`write word states to ${this.folder}`, error);
    }
    this.files[state].rows += rows;
  }

  read(state: number): Matrix {
    const { descriptor, rows } = this.files[state];
    const result = matrix(rows, this.width);
    // One read takes at most 2 GB.
    const step = 2 ** 26;
    for (let first = 0; first < result.data.length; first += step) {
      const part = result.data.subarray(first, first + step);
      readSync(descriptor, part, 0, part.byteLength, part.byteOffset);
    }
    return result;
  }

  readonly remove = (): void => {
    process.off("exit", this.remove);
    for (const { descriptor } of this.files) closeSync(descriptor);
    rmSync(this.folder, { recursive: true, force: true });
  };
}

export const statesOnDisk: MakeStateStore = (states, width) => new StateFiles(states, width);
