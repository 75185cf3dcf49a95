import { mapValues, tabulate } from "../base/arrays.ts";
import { row } from "../base/matrix.ts";
import { letEventsIn } from "../base/progress.ts";
import { seededRandom } from "../base/random.ts";
import type { Threshold } from "../maths/threshold.ts";
import type { Encoding } from "../model/encoding.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import { isSearched } from "../noise/error-types.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import { type CalibrationRequest, planCalibration } from "./calibration-plan.ts";
import { type Calibration, entryFor, readWord } from "./calibration.ts";
import { fitThresholds, fitWeights, isFlagged } from "./fit-calibration.ts";
import type { ProbeFile, StoredCalibration, Training } from "./probe-file.ts";
import { encodeToStore } from "./state-store.ts";
import type { Marked, Use } from "./uses.ts";

/** A searched type keeps the paper's weights, and so the paper's way of reading a word. */
const readingOf = (type: string): Calibration["reads"] => (isSearched(type) ? "last" : "mean");

const firstStateOf = (type: string): number => (probeRuleOf(type).needsNoContext ? 0 : 1);

/** One error type at one state. */
interface CalibratedState {
  weights: Map<string, Float32Array>;
  thresholds: Map<string, Threshold | null>;
  /** The flagged uses of the test set. */
  flagged: Pick<Use, "isWrong">[];
}

function storeCalibration(
  type: string,
  states: CalibratedState[],
  tested: Use[],
  training: Training,
): StoredCalibration {
  // Seven digits are all that an fp32 weight has.
  const round = (value: number): number => Number(value.toPrecision(7));
  const byKey = <T>(keys: Iterable<string>, at: (state: CalibratedState, key: string) => T): Record<string, T[]> =>
    Object.fromEntries([...keys].sort().map((key) => [key, states.map((state) => at(state, key))]));
  // A correct word that the probes do not read would only water their false alarms down.
  const counted = tested.filter(({ isWrong, word, kind }) => isWrong || entryFor(states[0].weights, word, kind!));
  function sharesFlagged(isWrong: boolean): number[] {
    const count = (uses: Pick<Use, "isWrong">[]): number => uses.filter((use) => use.isWrong === isWrong).length;
    const shares = states.map(({ flagged }) => count(flagged) / (count(counted) || 1));
    return firstStateOf(type) > 0 ? [0, ...shares] : shares;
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
export async function calibrateProbes(
  setup: TranslatingSetup,
  file: ProbeFile,
  training: CalibrationRequest,
): Promise<ProbeFile> {
  const { types, seed, stateStore, onProgress } = training;
  const { layers, width } = setup.model.manifest.network;
  const plan = planCalibration(setup, training);
  const uses = mapValues(plan, (sentences) => sentences.flatMap((sentence) => sentence.uses));
  const first = Math.min(...types.map(firstStateOf));
  const files = mapValues(plan, () => stateStore(layers + 1 - first, width));

  function calibrateState(state: number): (CalibratedState | null)[] {
    const read = mapValues(files, (stored, part) => {
      const rows = stored.read(state - first);
      return uses[part].flatMap(({ kind, ...use }, index) => (kind ? [{ ...use, kind, state: row(rows, index) }] : []));
    });
    return types.map((type) => {
      if (state < firstStateOf(type)) return null;
      const { fit, heldOut, short, test } = mapValues(read, (all) => all.filter((use) => use.type === type));
      const published = Float32Array.from(file.probes[type]!.states[state].weights[0]);
      const weights = isSearched(type)
        ? new Map([...heldOut, ...short, ...test].map(({ kind }) => [kind, published]))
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
    const read = (sentence: Marked & Encoding): Float32Array[][] =>
      tabulate(layers + 1 - first, (stored) =>
        sentence.uses.map(({ type, position }) => readWord(readingOf(type), sentence, position, first + stored)),
      );
    for (const part of ["fit", "heldOut", "short", "test"] as const) {
      await encodeToStore(files[part], setup, plan[part], read, (sentences) =>
        onProgress?.({ stage: "Encoding for calibration", done: (done += sentences), total, unit: "items" }),
      );
    }
    const byState: (CalibratedState | null)[][] = [];
    for (let state = first; state <= layers; state++) {
      byState.push(calibrateState(state));
      onProgress?.({ stage: "Calibrating", done: state, total: layers, unit: "items" });
      await letEventsIn();
    }
    const probes = { ...file.probes };
    types.forEach((type, index) => {
      const states = byState.flatMap((byType) => byType[index] ?? []);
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

/** How probes were made, as their file records it. */
export function recordOf(
  { model }: TranslatingSetup,
  { splits, seed }: Pick<CalibrationRequest, "splits" | "seed">,
): Training {
  const corpora = mapValues(splits, ({ entries, reserve, ...corpus }) => ({
    ...corpus,
    sentences: entries.length,
    reserved: reserve?.length,
  }));
  return { precision: model.manifest.precision, seed, corpora };
}
