import { z } from "zod";
import { parseVersioned, parseWith } from "../base/parse.ts";
import { CORPUS_FORMATS } from "../corpus/entry.ts";
import { type GridShape, maskEntrySchema } from "../model/mask.ts";
import { PRECISIONS, taskKindSchema } from "../model/pack/manifest.ts";
import { probeQualitySchema, typeNameSchema } from "../probes/probe-file.ts";
import type { ModelSummary } from "../sentence/analysis.ts";
import { SPECIAL_COLUMNS } from "../sentence/measures/attention.ts";
import { TAGS } from "../text/tags.ts";
import { causalSchema, referenceSchema, robustnessSchema } from "./quality-file.ts";
import { blocksSchema } from "./sums/blocks-file.ts";
import { minimalPairsSchema } from "./sums/minimal-pairs-file.ts";
import { tracedSchema } from "./tracing/trace-file.ts";

export const STUDY_VERSION = 1;
/** The name under which a model's study of every error type, on the everyday sentences, is kept. */
export const EVERYDAY_STUDY = "everyday";

export const ATTENTION_COLUMNS = [...TAGS, ...SPECIAL_COLUMNS] as const;
/** Agreement is also given for each tenth of the distance's range. */
export const DISTANCE_BINS = 10;

const count = z.int().nonnegative();
const positive = z.int().positive();
const number = z.number();
/** Null where there is nothing to measure, as at a layer with every head masked. */
const measured = number.nullable();
/** 95%. Null with too few error words. */
const interval = z.tuple([number, number]).nullable();

export const kindSchema = z.enum(["replaced", "missing", "extra", "moved"]);
/** Whether a group is one of our error types, or one that the corpus names. A word can be in one of each. */
export const originSchema = z.enum(["errata", "corpus"]);

const modelSchema: z.ZodType<ModelSummary> = z.object({
  id: z.string(),
  revision: z.string(),
  precision: z.enum(PRECISIONS),
  kind: taskKindSchema,
  source: z.string(),
  target: z.string(),
  layers: positive,
  heads: positive,
  finalNorm: z.boolean(),
});

const settingsSchema = z.object({
  /** Ours, or the corpus's own. Null is the paper's three, and for pairs every difference. */
  errors: z.array(typeNameSchema).nullable(),
  seed: number,
  limit: positive.nullable(),
  mask: z.array(maskEntrySchema),
  maskBoth: z.boolean(),
  /** Absent, masked parts gave zero. */
  ablation: z.literal("mean").optional(),
  /** Absent unless the errors were traced. */
  trace: z.literal(true).optional(),
  /** Absent unless each error's damage was measured without a trace, which measures it too. */
  damage: z.literal(true).optional(),
  /** Absent unless only sure errors were taken. */
  sure: z.literal(true).optional(),
  /** The probes' name. Null if the model had none. */
  probes: z.string().nullable(),
  format: z.enum(CORPUS_FORMATS).nullable(),
  annotator: count.nullable(),
  /** These three are absent unless they were given. `corrected` is the name of the file of corrections. */
  columns: z.array(z.string()).optional(),
  corrected: z.string().optional(),
  anyLanguage: z.boolean().optional(),
  examples: z.boolean(),
  /** `index` counts from 1. */
  shard: z.object({ index: positive, count: positive }).nullable(),
  reference: referenceSchema.optional(),
  /** Absent if nothing was translated. */
  beams: positive.optional(),
  /** The COMET model, if one scored the translations. */
  comet: z.string().optional(),
});

const skippedSchema = z.object({ count, first: z.array(z.object({ line: positive, reason: z.string() })) });

export const exampleSchema = z.object({
  line: positive,
  clean: z.string(),
  noisy: z.string(),
  /** The error word's index in the noisy sentence. */
  word: count,
  cleanText: z.string(),
  noisyText: z.string(),
  /** By state. */
  distance: z.array(number),
});

/** The lengths of a study's curves and grids follow from its model. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the study's type is inferred from it
function studySchema({ layers, heads }: GridShape) {
  const byState = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).length(layers + 1);
  const byLayer = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).length(layers);
  const byHead = <T extends z.ZodType>(item: T): z.ZodArray<z.ZodArray<T>> => byLayer(z.array(item).length(heads));
  const columns = z.enum(ATTENTION_COLUMNS);
  const curve = byState(number);
  /** The mean single-word distance. */
  const meanCurve = { meanWord: curve, interval: byState(interval) };

  /** All that follows from one way of taking the distance. */
  const repair = z.object({
    distance: z.object({
      published: byState(measured),
      textbook: byState(measured),
      ...meanCurve,
      quantiles: z.object({ p10: curve, p25: curve, p50: curve, p75: curve, p90: curve }),
    }),
    /** A grammatical word of another meaning in the error word's place. */
    control: z.object({ n: positive, ...meanCurve }).nullable(),
    /** Each error word against its own control. Null if none has one, and absent from a study that did not pair them. */
    paired: z
      .object({
        n: positive,
        /** The control's distance less the error word's. */
        gap: curve,
        gapInterval: byState(interval),
        /** The share of its first distance that the error word has closed, less the control's share. */
        beyond: byState(measured),
        beyondInterval: byState(interval),
        /** The gain, less the gain for the control. */
        specificGain: byHead(number),
        specificGainInterval: byHead(interval),
      })
      .nullable()
      .optional(),
    /** The commonest, each named as in "a → the" or "singular → plural". */
    replacements: z.array(z.object({ name: z.string(), n: positive, ...meanCurve })),
    /** Means, and how often each head is its layer's Robustness Head. */
    heads: z.object({
      gain: byHead(number),
      excessGain: byHead(number),
      influence: byHead(number),
      robustnessShare: byHead(number),
      intervals: z.object({ gain: byHead(interval), excessGain: byHead(interval), influence: byHead(interval) }),
    }),
    agreement: byLayer(measured),
    agreementInterval: byLayer(interval),
    agreementChance: byLayer(measured),
    /** Among the error words whose distance at that layer is in each tenth, from 0 to 0.1 upward. */
    agreementByDistance: byLayer(z.array(z.object({ n: count, agreement: measured, interval })).length(DISTANCE_BINS)),
    /** The Robustness Head's, per occurrence. A tag that does not occur is absent from this and the next four. */
    attention: z.partialRecord(columns, byLayer(measured)),
    attentionInterval: z.partialRecord(columns, byLayer(interval)),
    /** As a multiple of the attention that the layer's average head gives. */
    attentionRelative: z.partialRecord(columns, byLayer(measured)),
    attentionRelativeInterval: z.partialRecord(columns, byLayer(interval)),
    occurrences: z.partialRecord(columns, positive),
    /** What pairs this study with another of the same errors. Absent from a study of an earlier release. */
    byBlock: blocksSchema(layers).optional(),
  });

  const meanOf = z.object({ value: measured, interval });
  /** What a set of error words comes to. Distances are standardised, and at the last state. */
  const outcome = z.object({
    n: positive,
    /** By state, the share that the calibrated probe of their type flags. Null if none has such a probe. */
    flagged: z.object({ n: positive, share: curve, interval: byState(interval) }).nullable(),
    distance: z.object(meanCurve),
    /** Of those that have a control. For a word that is not replaced, there is no gap to close. */
    paired: z
      .object({
        n: positive,
        distance: meanOf,
        controlDistance: meanOf,
        /** The control's distance less the error word's. */
        gap: meanOf,
        /** The share of its first distance that the error word closes, the control's share, and the difference. */
        closed: meanOf,
        controlClosed: meanOf,
        beyond: meanOf,
      })
      .nullable(),
    /** In nats, each error alone in its sentence. Null unless the study measured it. */
    damage: z
      .object({
        n: positive,
        mean: meanOf,
        /** Of those that have a control. `gap` is the control's damage less the error's. */
        paired: z.object({ n: positive, error: meanOf, control: meanOf, gap: meanOf }).nullable(),
      })
      .nullable(),
  });

  const result = z.object({
    /** Only replaced words can be repaired. A moved word is compared with itself, and the others by the next shared word. */
    kind: kindSchema,
    origin: originSchema,
    /** Error words. */
    n: positive,
    /** Null where there are no probes for the group. */
    probeF1: curve.nullable(),
    probe: z.object({ precision: curve, recall: curve, words: count }).nullable(),
    /** The shares that a calibrated probe flags: of the error words, and of the clean sentences' `correctWords`. */
    calibrated: z
      .object({
        recall: curve,
        recallInterval: byState(interval),
        falseAlarms: curve,
        falseAlarmsInterval: byState(interval),
        correctWords: positive,
      })
      .optional(),
    /** These are as published. */
    ...repair.shape,
    /** Absent from a study that was made before there was such a distance. */
    standardised: repair.optional(),
    /** For all its words, and for the sure and the possible errors apart. Absent from a study of an earlier release. */
    outcomes: z.object({ all: outcome, sure: outcome.nullable(), possible: outcome.nullable() }).optional(),
    /** Absent unless some of its errors were traced. */
    traced: tracedSchema({ layers, heads }).optional(),
  });
  const ranked = z.object({ best: z.array(exampleSchema), worst: z.array(exampleSchema) });

  return z.object({
    version: z.literal(STUDY_VERSION),
    model: modelSchema,
    /** `sentences` is how many this study set out to read: its own share, for a shard. */
    corpus: z.object({ name: z.string(), sha256: z.string(), sentences: count, omittedTypes: count }),
    settings: settingsSchema,
    /** How the probes did on their own test set, beside a guess from the word alone. */
    probeQuality: z.record(typeNameSchema, probeQualitySchema.extend({ f1: curve })),
    /** The mean distance between words of different ordinary sentences. Absent from a study of an earlier release. */
    unrelated: z.object({ published: curve, standardised: curve }).optional(),
    /** It was stopped, or is still running. */
    partial: z.boolean(),
    /** How many were measured. */
    sentences: count,
    skipped: skippedSchema,
    /** Error words that were left out, since the model reads them or their clean words as <unk>. */
    unknownWords: count.optional(),
    /** By group: ours first, then the corpus's own, largest first. A group with no error word is absent. */
    results: z.record(z.string(), result),
    /** By group of replaced words: those nearest to and furthest from the clean word at the last state. */
    examples: z.record(z.string(), ranked.extend({ standardised: ranked.optional() })),
    /** For a causal model, if the corpus gave a pair. */
    minimalPairs: minimalPairsSchema.optional(),
    /** BLEU and chrF on clean and noisy sources, if there were references. */
    robustness: robustnessSchema.optional(),
    /** From `errata causal`. */
    causal: causalSchema.optional(),
  });
}

export type Study = z.infer<ReturnType<typeof studySchema>>;
export type StudyResult = Study["results"][string];
export type RepairResult = NonNullable<StudyResult["standardised"]>;
export type ErrorOutcome = NonNullable<StudyResult["outcomes"]>["all"];
export type StudySettings = Study["settings"];
export type StudyExample = z.infer<typeof exampleSchema>;
/** What is known before a study starts. */
export type StudyHeader = Pick<Study, "model" | "corpus" | "settings" | "probeQuality" | "unrelated">;

export function parseStudy(json: unknown, what = "The study file"): Study {
  const start = z.object({ version: z.literal(STUDY_VERSION), model: modelSchema });
  return parseWith(studySchema(parseVersioned(start, STUDY_VERSION, json, what).model), json, what);
}
