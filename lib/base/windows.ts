/** Groups a stream into arrays of `size`. The last may be shorter. */
export async function* windowsOf<T>(items: AsyncIterable<T>, size: number): AsyncGenerator<T[]> {
  let window: T[] = [];
  for await (const item of items) {
    if (window.push(item) < size) continue;
    yield window;
    window = [];
  }
  if (window.length > 0) yield window;
}

/** The first `count` items that are wanted. It reads no further. */
export async function firstOf<T>(
  items: AsyncIterable<T>,
  count: number,
  isWanted: (item: T) => boolean = () => true,
): Promise<T[]> {
  const first: T[] = [];
  for await (const item of items) if (isWanted(item) && first.push(item) === count) break;
  return first;
}
