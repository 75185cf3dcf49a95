import { z } from "zod";
import { mapValues } from "../base/arrays.ts";
import { UserError } from "../base/errors.ts";
import { matrix } from "../base/matrix.ts";
import { parseVersioned } from "../base/parse.ts";
import type { Probe } from "../maths/probe.ts";
import type { Manifest } from "../model/pack/manifest.ts";
import { type Task, taskKey } from "../model/task.ts";
import type { Calibration } from "./calibration.ts";

export const PROBES_VERSION = 1;

/** One of our types, or a corpus's own name. It is used as a key, so it is none that every object has. */
export const typeNameSchema = z
  .string()
  .min(1)
  .refine((name) => !(name in Object.prototype), "no type can have this name");

const numbers = z.array(z.number());
const corpusSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  sentences: z.int(),
  /** Further sentences, which only made up the uses that a threshold lacked. */
  reserved: z.int().optional(),
  /** Only sentences of at most this many words were taken. */
  maxWords: z.int().optional(),
  /** What MORPHEUS attacked against. Absent, the model's own translations. */
  reference: z.object({ name: z.string(), sha256: z.string() }).optional(),
});

const trainingSchema = z.object({
  precision: z.string(),
  seed: z.number(),
  corpora: z.object({ train: corpusSchema, development: corpusSchema, test: corpusSchema }),
});

/** By state, on the test set: the shares of error words, and of correct candidate words, that are flagged. */
const ratesSchema = z.object({ recall: numbers.nullable(), falseAlarms: numbers });

/** A `Calibration`, with how it was made and how well it did. */
const calibrationSchema = z.object({
  reads: z.enum(["mean", "last"]),
  weights: z.record(z.string(), z.array(numbers)),
  thresholds: z.record(z.string(), z.array(z.tuple([z.number(), z.number().positive()]).nullable())),
  ...ratesSchema.shape,
  training: trainingSchema,
});

const typeSchema = z.object({
  /** By state. `weights` has a row for each error class. */
  states: z.array(z.object({ weights: z.array(numbers), bias: numbers })),
  /** On the test set, by state. */
  f1: numbers,
  /** The test F1 of guessing from the word alone. */
  wordOnlyF1: z.number(),
  testErrors: z.int(),
  /** How this type was trained, where that is not as the file says. */
  training: trainingSchema.optional(),
  /** Of the translations that MORPHEUS judged by. */
  beams: z.int().optional(),
  /** Absent from the probes of earlier releases. */
  calibration: calibrationSchema.optional(),
});

const fileSchema = z.object({
  version: z.literal(PROBES_VERSION),
  model: z.string(),
  revision: z.string(),
  source: z.string(),
  target: z.string(),
  ...trainingSchema.shape,
  probes: z.record(typeNameSchema, typeSchema),
});

export type ProbeFile = z.infer<typeof fileSchema>;
export type StoredProbes = z.infer<typeof typeSchema>;

export type Training = z.infer<typeof trainingSchema>;
export type StoredCalibration = z.infer<typeof calibrationSchema>;

export const probeQualitySchema = z.object({
  f1: numbers,
  wordOnlyF1: z.number(),
  testCorpus: z.string(),
  /** Absent for uncalibrated probes. `recall` is null where the test set had no errors of the type. */
  calibrated: ratesSchema.extend({ testCorpus: z.string().optional() }).optional(),
});

/** How well one error type's probes did on their test set. */
export type ProbeQuality = z.infer<typeof probeQualitySchema>;

export interface TypeProbes {
  states: Probe[];
  calibration: Calibration | null;
  quality: ProbeQuality;
}

/** By error type. */
export type ProbeSet = Record<string, TypeProbes>;

/** Those of the first of these types that has any. Safe for any name. */
export function probesOf(
  probes: ProbeSet,
  types: readonly (string | null | undefined)[],
): (TypeProbes & { type: string }) | undefined {
  const type = types.find((name) => name && Object.hasOwn(probes, name));
  return type ? { ...probes[type], type } : undefined;
}

export function storeProbe({ weights, bias }: Probe): StoredProbes["states"][number] {
  const round = (value: number): number => Number(value.toPrecision(5));
  const rows = bias.map((_, k) => weights.data.subarray(k * weights.columns, (k + 1) * weights.columns));
  return { weights: rows.map((values) => Array.from(values, round)), bias: bias.map(round) };
}

export function parseProbeFile(json: unknown, what: string): ProbeFile {
  return parseVersioned(fileSchema, PROBES_VERSION, json, what);
}

/** Adds newly trained types to a file of the same model and languages. They replace its own of those types. */
export function addProbes(file: ProbeFile, added: ProbeFile): ProbeFile {
  if (Object.keys(file.probes).every((type) => type in added.probes)) return added;
  const [usual, training] = [file, added].map((one) => trainingSchema.parse(one));
  const record = JSON.stringify(usual) === JSON.stringify(training) ? {} : { training };
  const probes = { ...file.probes, ...mapValues(added.probes, (stored) => ({ ...record, ...stored })) };
  return fileSchema.parse({ ...file, probes });
}

function readCalibration({ reads, weights, thresholds }: StoredCalibration): Calibration {
  const typed = mapValues(weights, (states) => states.map((values) => Float32Array.from(values)));
  return { reads, weights: new Map(Object.entries(typed)), thresholds: new Map(Object.entries(thresholds)) };
}

/** Reads a probe file, and refuses one that was trained on other weights. */
export function parseProbes(json: unknown, { id, revision, network }: Manifest, what = "The probe file"): ProbeSet {
  const file = parseProbeFile(json, what);
  const isWide = (values: number[]): boolean => values.length === network.width;
  const isDeep = (states: unknown[]): boolean => [0, 1].includes(states.length - network.layers);
  const fits = ({ states, calibration }: StoredProbes): boolean =>
    states.length === network.layers + 1 &&
    states.every(({ weights }) => weights.every(isWide)) &&
    Object.values(calibration?.weights ?? {}).every((weights) => isDeep(weights) && weights.every(isWide)) &&
    Object.values(calibration?.thresholds ?? {}).every(isDeep);
  if (file.revision !== revision || !Object.values(file.probes).every(fits)) {
    throw new UserError(`${what} was trained on another model or revision than ${id}. Train the probes again.`);
  }
  return mapValues(file.probes, ({ states, f1, wordOnlyF1, calibration, training = file }) => ({
    states: states.map(({ weights, bias }) => ({
      weights: matrix(weights.length, network.width, Float32Array.from(weights.flat())),
      bias,
    })),
    calibration: calibration ? readCalibration(calibration) : null,
    quality: {
      f1,
      wordOnlyF1,
      testCorpus: training.corpora.test.name,
      ...(calibration && {
        calibrated: { ...ratesSchema.parse(calibration), testCorpus: calibration.training.corpora.test.name },
      }),
    },
  }));
}

/** The same for probes that a program hands over, which may be of another pair of languages. */
export function parseProbesFor(file: ProbeFile, manifest: Manifest, task: Task): ProbeSet {
  const probes = parseProbes(file, manifest);
  if (taskKey(file) === taskKey(task)) return probes;
  throw new UserError(`These probes were trained for ${taskKey(file)}, not for ${taskKey(task)}.`);
}
