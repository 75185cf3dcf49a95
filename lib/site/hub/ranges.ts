import { sum } from "../../base/arrays.ts";
import type { ByteRange } from "../../model/checkpoint/byte-source.ts";

export function lengthOf(ranges: readonly ByteRange[]): number {
  return sum(ranges.map(({ start, end }) => end - start));
}

/** In order, with those that touch or overlap made one. */
export function merged(ranges: readonly ByteRange[]): ByteRange[] {
  const runs: ByteRange[] = [];
  for (const { start, end } of [...ranges].sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) runs.push({ start, end });
  }
  return runs;
}

/** What `held` lacks of `wanted`. */
export function lacking(wanted: readonly ByteRange[], held: readonly ByteRange[]): ByteRange[] {
  const runs = merged(held);
  return merged(wanted).flatMap(({ start, end }) => {
    const inside = runs.filter((run) => run.end > start && run.start < end);
    const starts = [start, ...inside.map((run) => run.end)];
    const gaps = starts.map((from, index) => ({ start: from, end: inside[index]?.start ?? end }));
    return gaps.filter((gap) => gap.end > gap.start);
  });
}

export function cutInto({ start, end }: ByteRange, longest: number): ByteRange[] {
  const parts: ByteRange[] = [];
  for (let from = start; from < end; from += longest) parts.push({ start: from, end: Math.min(end, from + longest) });
  return parts;
}
