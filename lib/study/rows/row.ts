import { z } from "zod";
import { TAGS } from "../../text/tags.ts";
import { ATTENTION_COLUMNS, kindSchema } from "../study-file.ts";

const count = z.int().nonnegative();
const curve = z.array(z.number());
/** By layer, then head. */
const grid = z.array(curve);

/** What the dashboard's explorer needs beyond a table's columns. All is by layer. */
export const exploredSchema = z.object({
  gain: grid,
  influentialHeads: z.array(z.int().nullable()),
  /** The tag whose words get most of the Robustness Head's attention each, and any special column that gets more. */
  attended: z.array(z.array(z.enum(ATTENTION_COLUMNS))),
});

/** All that follows from one way of taking the distance. */
export const repairSchema = z.object({
  /** By state. */
  distance: curve,
  control: curve.nullable(),
  /** By layer, from 1. Null where every head is masked. */
  robustnessHeads: z.array(z.int().nullable()),
  /** Only on request. Specific gain needs a control. */
  heads: z.object({ gain: grid, excessGain: grid, specificGain: grid.nullable(), influence: grid }).optional(),
  /** Only on request. */
  explored: exploredSchema.optional(),
});

/** One error word of a study. */
export const errorRowSchema = z.object({
  line: count,
  /** The sentence's place among those that were accepted, from 1. */
  sentence: count,
  clean: z.string(),
  noisy: z.string(),
  /** The name of its group among the study's results, and the corpus's own name for its type. */
  type: z.string(),
  corpusType: z.string().nullable(),
  kind: kindSchema,
  /** Known to be ungrammatical whatever was meant. Absent from the rows of earlier releases, as is the next. */
  sure: z.boolean().optional(),
  /** Its name among the group's `replacements`. */
  replacement: z.string().optional(),
  /** The noisy word that is measured, from 0. For a missing or extra word, the next that both sentences share. */
  word: count,
  cleanText: z.string(),
  noisyText: z.string(),
  controlText: z.string().nullable(),
  /** Of the two words that are measured. */
  tag: z.enum(TAGS),
  cleanSubwords: count,
  noisySubwords: count,
  standardised: repairSchema,
  published: repairSchema,
  /** By state, from the probe of its type. Null if there is none. */
  probe: curve.nullable(),
  calibrated: curve.nullable(),
  /** If the study measured it: the damage of this error alone, and of its control, in nats. */
  damage: z.object({ error: z.number(), control: z.number().nullable() }).optional(),
  /** If it was traced: the damage of this error alone. Protection is by layer, then head. */
  traced: z.object({ damage: z.number(), control: z.number().nullable(), protection: grid }).optional(),
  /** For a causal model: each whole sentence's, in nats. The control's is null unless this is the pair's one error. */
  surprisal: z.object({ clean: z.number(), noisy: z.number(), control: z.number().nullable() }).optional(),
  /** If there were references. */
  translations: z.object({ clean: z.string(), noisy: z.string() }).optional(),
});

export interface ErrorRow extends z.infer<typeof errorRowSchema> {
  /** Only on request: the mean of each word's subwords, states × width. */
  states?: Record<"clean" | "noisy", Float32Array>;
}

/** The parts of a row that are large, and so made only on request. */
export interface RowDetail {
  heads?: boolean;
  states?: boolean;
  explorer?: boolean;
}
