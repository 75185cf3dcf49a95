/** `[make(0), …, make(length - 1)]`. */
export function tabulate<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The total of each group of places. Groups that share a place split its value, so that theirs add up to the whole. */
export function sharesOf(groups: readonly (readonly number[])[], values: readonly number[]): number[] {
  const sharers = values.map(() => 0);
  for (const place of groups.flat()) sharers[place]++;
  return groups.map((places) => sum(places.map((place) => values[place] / sharers[place])));
}

export function mapValues<K extends string, A, B>(
  record: Partial<Record<K, A>>,
  convert: (value: A, key: K) => B,
): Record<K, B> {
  const entries = Object.entries(record) as [K, A][];
  return Object.fromEntries(entries.map(([key, value]) => [key, convert(value, key)])) as Record<K, B>;
}

/** Gives an array's memory back now, not at some later collection, where the host can. It is empty afterwards. */
export function free({ buffer }: ArrayBufferView): void {
  if (buffer.byteLength > 0) (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}
