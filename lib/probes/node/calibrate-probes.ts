import { setImmediate } from "node:timers/promises";
import { matrix, row, stack } from "../../base/matrix.ts";
import type { Threshold } from "../../maths/threshold.ts";
import { mapValues, tabulate } from "../../base/arrays.ts";
import { readByLength } from "../../model/engine/by-length.ts";
import type { ProbeType } from "../../noise/error-types.ts";
import { planCalibration } from "../calibration-plan.ts";
import { type Calibration, INFLECTED, readWord } from "../calibration.ts";
import { fitThresholds, fitWeights, isFlagged } from "../fit-calibration.ts";
import type { ProbeFile, StoredCalibration, Training } from "../probe-file.ts";
import type { Marked, Use } from "../uses.ts";
import { seededRandom } from "../../base/random.ts";
import type { Setup } from "../../sentence/analyzer.ts";
import { recordOf } from "./probe-splits.ts";
import { StateFiles } from "./state-files.ts";
import type { ProbeTraining } from "./train-probes.ts";

/** How many sentences are encoded before their states go to disk. */
const CHUNK = 256;

/** MORPHEUS keeps the paper's weights, and so the paper's way of reading a word. */
const readingOf = (type: ProbeType): Calibration["reads"] => (type === "morpheus" ? "last" : "mean");

/** Writes a row for each use, in order. The file of index 0 holds state 1. */
async function encodeUses(
  files: StateFiles,
  { model }: Setup,
  sentences: Marked[],
  onDone: (n: number) => void,
): Promise<void> {
  const { layers, width } = model.manifest.network;
  for (let first = 0; first < sentences.length; first += CHUNK) {
    const chunk = sentences.slice(first, first + CHUNK);
    const rows = await readByLength(model.encoder, chunk, (encoding, index) => {
      const sentence = { ...chunk[index], ...encoding };
      return tabulate(layers, (layer) =>
        stack(
          sentence.uses.map(({ type, position }) =>
            matrix(1, width, readWord(readingOf(type), sentence, position, layer + 1)),
          ),
        ),
      );
    });
    for (let layer = 0; layer < layers; layer++) files.append(layer, stack(rows.map((states) => states[layer])));
    onDone(chunk.length);
  }
}

/** One error type at one state. */
interface CalibratedState {
  weights: Map<string, Float32Array>;
  thresholds: Map<string, Threshold | null>;
  /** The flagged uses of the test set. */
  flagged: Pick<Use, "isWrong">[];
}

function storeCalibration(
  type: ProbeType,
  states: CalibratedState[],
  tested: Use[],
  training: Training,
): StoredCalibration {
  // Seven digits are all that an fp32 weight has.
  const round = (value: number): number => Number(value.toPrecision(7));
  const byKey = <T>(keys: Iterable<string>, at: (state: CalibratedState, key: string) => T): Record<string, T[]> =>
    Object.fromEntries([...keys].sort().map((key) => [key, states.map((state) => at(state, key))]));
  function sharesFlagged(isWrong: boolean): number[] {
    const count = (uses: Pick<Use, "isWrong">[]): number => uses.filter((use) => use.isWrong === isWrong).length;
    return [0, ...states.map(({ flagged }) => count(flagged) / (count(tested) || 1))];
  }
  return {
    reads: readingOf(type),
    weights: byKey(states[0].weights.keys(), ({ weights }, key) => Array.from(weights.get(key)!, round)),
    thresholds: byKey(states[0].thresholds.keys(), ({ thresholds }, key) => {
      const threshold = thresholds.get(key);
      return threshold ? [round(threshold[0]), round(threshold[1])] : null;
    }),
    recall: tested.some(({ isWrong }) => isWrong) ? sharesFlagged(true) : null,
    falseAlarms: sharesFlagged(false),
    training,
  };
}

/** Returns the file with a calibration for each of `types`, which it must have. All else in it stays as it is. */
export async function calibrateProbes(setup: Setup, file: ProbeFile, training: ProbeTraining): Promise<ProbeFile> {
  const { types, seed, onProgress } = training;
  const { layers, width } = setup.model.manifest.network;
  const plan = planCalibration(setup, training);
  const uses = mapValues(plan, (sentences) => sentences.flatMap((sentence) => sentence.uses));
  const files = mapValues(plan, () => new StateFiles(layers, width));

  function calibrateState(state: number): CalibratedState[] {
    const read = mapValues(files, (stored, part) => {
      const rows = stored.read(state - 1);
      return uses[part].flatMap(({ kind, ...use }, index) => (kind ? [{ ...use, kind, state: row(rows, index) }] : []));
    });
    return types.map((type) => {
      const { fit, heldOut, short, test } = mapValues(read, (all) => all.filter((use) => use.type === type));
      const weights =
        type === "morpheus"
          ? new Map([[INFLECTED, Float32Array.from(file.probes.morpheus!.states[state].weights[0])]])
          : fitWeights(fit, heldOut, seededRandom(seed, type, "calibrated", state));
      const thresholds = fitThresholds(weights, heldOut, short);
      const flagged = test.filter((use) => isFlagged(weights, thresholds, use));
      // Without their states, which would keep every state's rows in memory.
      return { weights, thresholds, flagged: flagged.map(({ isWrong }) => ({ isWrong })) };
    });
  }

  try {
    const total = Object.values(plan).flat().length;
    let done = 0;
    for (const part of ["fit", "heldOut", "short", "test"] as const) {
      await encodeUses(files[part], setup, plan[part], (sentences) =>
        onProgress?.({ stage: "Encoding for calibration", done: (done += sentences), total, unit: "items" }),
      );
    }
    const byState: CalibratedState[][] = [];
    for (let state = 1; state <= layers; state++) {
      byState.push(calibrateState(state));
      onProgress?.({ stage: "Calibrating", done: state, total: layers, unit: "items" });
      // Lets Ctrl-C through.
      await setImmediate();
    }
    const probes = { ...file.probes };
    types.forEach((type, index) => {
      const states = byState.map((byType) => byType[index]);
      const tested = uses.test.filter((use) => use.type === type);
      probes[type] = {
        ...probes[type]!,
        calibration: storeCalibration(type, states, tested, recordOf(setup, training)),
      };
    });
    return { ...file, probes };
  } finally {
    for (const stored of Object.values(files)) stored.remove();
  }
}
