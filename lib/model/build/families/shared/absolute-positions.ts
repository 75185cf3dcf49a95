import { type LazyTensor, sliceRows } from "../../../checkpoint/checkpoint.ts";

/** fairseq counts positions from just after its padding id, 1. */
export const FAIRSEQ_FIRST_POSITION = 2;

/** A stack's position table. `stored` finds the checkpoint's own, given the rows that it should have. */
export type PositionTable = (stack: {
  length: number;
  width: number;
  isStored: boolean;
  stored(rows: number): LazyTensor;
}) => LazyTensor;

/** length × width: a position's sines, then its cosines. */
export function sinusoids(length: number, width: number, angle: (position: number, i: number) => number): LazyTensor {
  function value(index: number): number {
    const [position, column] = [Math.floor(index / width), index % width];
    return column < width / 2 ? Math.sin(angle(position, column)) : Math.cos(angle(position, column - width / 2));
  }
  return {
    shape: [length, width],
    read: async (first, count) => Float32Array.from({ length: count }, (_, index) => value(first + index)),
  };
}

export const learnedPositions: PositionTable = ({ length, stored }) =>
  sliceRows(stored(FAIRSEQ_FIRST_POSITION + length), FAIRSEQ_FIRST_POSITION, length);
