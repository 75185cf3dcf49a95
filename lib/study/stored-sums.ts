import { z } from "zod";
import { PROBE_TYPES } from "../noise/error-types.ts";
import { NOISE_SOURCES, scoredSentenceSchema } from "./quality-file.ts";
import { addScored } from "./robustness.ts";
import { exampleSchema, kindSchema, originSchema } from "./study-file.ts";
import { addExample, replacementOf, type StudySums } from "./sums.ts";

/** A shard's sums, all but the large arrays. Their shapes are checked as they are added. */
export const storedSumsSchema = z.object({
  width: z.int().positive(),
  confusions: z.partialRecord(z.enum(PROBE_TYPES), z.unknown()),
  scored: z.partialRecord(z.enum(NOISE_SOURCES), z.array(scoredSentenceSchema)).default({}),
  groups: z.array(
    z.object({
      name: z.string(),
      kind: kindSchema,
      origin: originSchema,
      tallies: z.unknown(),
      replacements: z.array(z.tuple([z.string(), z.unknown()])),
      examples: z.array(exampleSchema),
      /** Its blocks are `held` words in float32, then, if it has `products`, those of each state in float64. */
      cka: z.object({ mayGrow: z.boolean(), abandoned: z.boolean(), held: z.int(), products: z.boolean() }),
    }),
  ),
});

export type StoredSums = z.infer<typeof storedSumsSchema>;

export function storeSums({ shape, confusions, scored, groups }: StudySums): StoredSums {
  return {
    width: shape.width,
    confusions,
    scored,
    groups: [...groups.values()].map(({ replacements, cka: { mayGrow, abandoned, held, products }, ...group }) => ({
      ...group,
      replacements: [...replacements],
      cka: { mayGrow, abandoned, held: held.length, products: products !== null },
    })),
  };
}

/** The large arrays, as views. */
export function blocksOf({ groups }: StudySums): Uint8Array[] {
  return [...groups.values()]
    .flatMap(({ cka }) => [...cka.held, ...(cka.products ?? []).map(({ data }) => data)])
    .map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength));
}

/** Adds nested arrays and records of numbers to others of the same shape. */
function addInto(target: object, source: unknown): void {
  const sums = target as Record<string, number | object>;
  const added = Object(source) as Record<string, unknown>;
  if (Object.keys(added).length !== Object.keys(sums).length) throw new RangeError("The sums are of another shape.");
  for (const [key, sum] of Object.entries(sums)) {
    const value = added[key];
    if (typeof sum === "object") addInto(sum, value);
    else if (typeof value === "number") sums[key] = sum + value;
    else throw new RangeError("A sum is not a number.");
  }
}

/** Throws a RangeError if they do not fit. */
export function addStoredSums(sums: StudySums, stored: StoredSums, blocks: Iterator<Uint8Array>): void {
  function nextBlock(): ArrayBuffer {
    const { done, value } = blocks.next();
    if (done) throw new RangeError("The sums end early.");
    // A copy is aligned, and a view need not be.
    return new Uint8Array(value).buffer;
  }

  for (const type of PROBE_TYPES) {
    if (stored.confusions[type]) addInto(sums.confusionsOf(type), stored.confusions[type]);
  }
  addScored(sums.scored, stored.scored);
  for (const { tallies, replacements, examples, cka, ...named } of stored.groups) {
    const group = sums.group(named, cka.mayGrow);
    addInto(group.tallies, tallies);
    for (const [name, states] of replacements) addInto(replacementOf(group, name), states);
    for (const example of examples) addExample(group, example);
    if (cka.abandoned) group.cka.abandon();
    for (let word = 0; word < cka.held; word++) group.cka.add(new Float32Array(nextBlock()));
    if (!cka.products) continue;
    for (let state = 0; state <= sums.shape.layers; state++)
      group.cka.addProducts(state, new Float64Array(nextBlock()));
  }
}
