import { sum } from "../base/arrays.ts";
import type { StudyResult } from "./study-file.ts";

/**
 * Each result's agreement over its last layers, as if all had the same distances. Agreement rises by itself as the
 * distance falls, so each tenth of the distance in each layer weighs as many words as the result with fewest has there.
 * NaN if they share no tenth.
 */
export function agreementAtEqualDistance(
  results: readonly Pick<StudyResult, "agreementByDistance">[],
  layers: number,
): number[] {
  const cells = results.map(({ agreementByDistance }) => agreementByDistance.slice(-layers).flat());
  const weights = cells[0].map((_, cell) => Math.min(...cells.map((own) => own[cell].n)));
  return cells.map((own) => sum(own.map(({ agreement }, cell) => weights[cell] * (agreement ?? 0))) / sum(weights));
}
