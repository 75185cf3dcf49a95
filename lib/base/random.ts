import { sha256 } from "@noble/hashes/sha2.js";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** The keys are hashed into the whole state, because a generator's first draws from seeds 1, 2, 3 are alike. */
export function seededRandom(...keys: (string | number)[]): Random {
  const digest = sha256(new TextEncoder().encode(JSON.stringify(keys.map(String))));
  const view = new DataView(digest.buffer, digest.byteOffset);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => view.getInt32(offset)));
  return () => uniformFloat64(generator);
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

export function pick<T>(items: readonly T[], random: Random): T {
  return pickWeighted(items, () => 1, random);
}

/** Each item's chance is proportional to its weight. */
export function pickWeighted<T>(items: readonly T[], weightOf: (item: T) => number, random: Random): T {
  const target = random() * items.reduce((sum, item) => sum + weightOf(item), 0);
  let passed = 0;
  for (const item of items) {
    passed += weightOf(item);
    if (target < passed) return item;
  }
  throw new RangeError("There is nothing to pick from.");
}
