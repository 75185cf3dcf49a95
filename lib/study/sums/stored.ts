import { z } from "zod";
import { typeNameSchema } from "../../probes/probe-file.ts";
import { NOISE_SOURCES, scoredSentenceSchema } from "../quality-file.ts";
import { addScored } from "../robustness.ts";
import { exampleSchema, kindSchema, originSchema } from "../study-file.ts";
import { emptyTraceTallies } from "../tracing/tallies.ts";
import { addExample, type RepairSums, replacementOf, type StudySums } from "./sums.ts";

const repairSchema = z.object({
  tallies: z.unknown(),
  paired: z.unknown().optional(),
  byBlock: z.unknown().optional(),
  replacements: z.array(z.tuple([z.string(), z.unknown()])),
  examples: z.array(exampleSchema),
  /** Its blocks are `held` words in float32, then, if it has `products`, those of each state in float64. */
  cka: z.object({ mayGrow: z.boolean(), abandoned: z.boolean(), held: z.int(), products: z.boolean() }),
});

/** A shard's sums, all but the large arrays. Their shapes are checked as they are added. */
export const storedSumsSchema = z.object({
  width: z.int().positive(),
  unknownWords: z.int().default(0),
  confusions: z.record(typeNameSchema, z.unknown()),
  flags: z.record(typeNameSchema, z.unknown()).default({}),
  scored: z.partialRecord(z.enum(NOISE_SOURCES), z.array(scoredSentenceSchema)).default({}),
  minimalPairs: z.unknown().optional(),
  sets: z.array(z.tuple([z.string(), z.unknown()])).default([]),
  groups: z.array(
    repairSchema.extend({
      name: z.string(),
      kind: kindSchema,
      origin: originSchema,
      standardised: repairSchema.optional(),
      outcomes: z.unknown().optional(),
      minimalPairs: z.unknown().optional(),
      traced: z.unknown().optional(),
    }),
  ),
});

export type StoredSums = z.infer<typeof storedSumsSchema>;
type StoredRepair = z.infer<typeof repairSchema>;

function storeRepair({ tallies, paired, byBlock, replacements, examples, cka }: RepairSums): StoredRepair {
  const { mayGrow, abandoned, held, products } = cka;
  return {
    ...{ tallies, paired, byBlock, examples },
    replacements: [...replacements],
    cka: { mayGrow, abandoned, held: held.length, products: products !== null },
  };
}

export function storeSums(sums: StudySums): StoredSums {
  const { shape, unknownWords, confusions, flags, scored, groups, sets } = sums;
  return {
    width: shape.width,
    ...{ unknownWords, confusions, flags, scored },
    minimalPairs: sums.minimalPairs,
    sets: [...sets],
    groups: [...groups.values()].map(
      ({ name, kind, origin, standardised, outcomes, minimalPairs, traced, ...published }) => ({
        ...{ name, kind, origin, outcomes, minimalPairs, traced },
        ...storeRepair(published),
        standardised: storeRepair(standardised),
      }),
    ),
  };
}

/** The large arrays, as views. */
export function blocksOf({ groups }: StudySums): Uint8Array[] {
  return [...groups.values()]
    .flatMap((group) => [group, group.standardised])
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

  function addRepair(into: RepairSums, { tallies, paired, byBlock, replacements, examples, cka }: StoredRepair): void {
    addInto(into.tallies, tallies);
    if (paired) addInto(into.paired, paired);
    if (byBlock) addInto(into.byBlock, byBlock);
    for (const [name, states] of replacements) addInto(replacementOf(into, name), states);
    for (const example of examples) addExample(into, example);
    if (cka.abandoned) into.cka.abandon();
    for (let word = 0; word < cka.held; word++) into.cka.add(new Float32Array(nextBlock()));
    if (!cka.products) return;
    for (let state = 0; state <= sums.shape.layers; state++) into.cka.addProducts(state, new Float64Array(nextBlock()));
  }

  sums.unknownWords += stored.unknownWords;
  for (const [type, confusions] of Object.entries(stored.confusions)) addInto(sums.confusionsOf(type), confusions);
  for (const [type, flags] of Object.entries(stored.flags)) addInto(sums.flagsOf(type), flags);
  addScored(sums.scored, stored.scored);
  if (stored.minimalPairs) addInto(sums.minimalPairs, stored.minimalPairs);
  for (const [name, pairs] of stored.sets) addInto(sums.setOf(name), pairs);
  for (const storedGroup of stored.groups) {
    const group = sums.group(storedGroup, storedGroup.cka.mayGrow);
    addRepair(group, storedGroup);
    if (storedGroup.standardised) addRepair(group.standardised, storedGroup.standardised);
    if (storedGroup.outcomes) addInto(group.outcomes, storedGroup.outcomes);
    if (storedGroup.minimalPairs) addInto(group.minimalPairs, storedGroup.minimalPairs);
    if (storedGroup.traced) addInto((group.traced ??= emptyTraceTallies(sums.shape)), storedGroup.traced);
  }
}
