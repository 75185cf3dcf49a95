import { z } from "zod";
import type { GridShape } from "../../model/mask.ts";
import { TAGS } from "../../text/tags.ts";

// The part of a study's results that `--trace` adds.

/** The name under which a model's traced study is kept, where the pages look for it. */
export const TRACING_STUDY = "tracing";

/** Words this far from the error, or further, share a column. */
export const FURTHEST = 4;
export const OFFSETS = 2 * FURTHEST + 1;

const number = z.number();
/** With its 95% interval. Each is null where there is too little to measure. */
const meanSchema = z.object({ value: number.nullable(), interval: z.tuple([number, number]).nullable() });
export type Mean = z.infer<typeof meanSchema>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the type is inferred from it
export function tracedSchema({ layers, heads }: GridShape) {
  const byState = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).length(layers + 1);
  return z.object({
    /** Errors, each traced alone in its clean sentence. */
    n: z.int().positive(),
    /** In nats. */
    damage: meanSchema,
    quantiles: z.object({ p10: number, p25: number, p50: number, p75: number, p90: number }),
    /** Of the errors that have a control: its damage, and that less the error's. */
    control: z.object({ n: z.int().positive(), damage: meanSchema, gap: meanSchema }).nullable(),
    /** The share of the damage that patching one word restores, by its place from `FURTHEST` before the error word on. */
    restoredByOffset: byState(z.array(meanSchema).length(OFFSETS)),
    /** The same by part of speech, the error word left out. A tag that does not occur is absent. */
    restoredByTag: z.partialRecord(z.enum(TAGS), byState(meanSchema)),
    occurrences: z.partialRecord(z.enum(TAGS), z.int().positive()),
    /** For replaced words, the damage left with all patched but the error word, and with only that word patched. */
    carried: z.object({ byWord: byState(meanSchema), byOthers: byState(meanSchema) }).nullable(),
    /** How much a knock-out adds to the damage: by layer, each head and then the feed-forward block. */
    protection: z.array(z.array(meanSchema).length(heads + 1)).length(layers),
    /** The rank correlation of the heads' standardised gain with their protection, within one error. */
    foretold: meanSchema,
  });
}

export type Traced = z.infer<ReturnType<typeof tracedSchema>>;
