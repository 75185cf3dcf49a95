import { z } from "zod";
import { matrix } from "../analysis/matrix.ts";
import type { Probe } from "../analysis/probe.ts";
import { mapValues } from "../arrays.ts";
import { UserError } from "../errors.ts";
import { PROBE_TYPES, type ProbeType } from "../noise/error-types.ts";
import type { Manifest } from "../pack/manifest.ts";
import { parseVersioned } from "../parse.ts";

export const PROBES_VERSION = 1;

const numbers = z.array(z.number());
const corpusSchema = z.object({ name: z.string(), sha256: z.string(), sentences: z.int() });

const typeSchema = z.object({
  /** By state. `weights` has a row for each error class. */
  states: z.array(z.object({ weights: z.array(numbers), bias: numbers })),
  /** On the test set, by state. */
  f1: numbers,
  /** The test F1 of guessing from the word alone. */
  wordOnlyF1: z.number(),
  testErrors: z.int(),
});

const fileSchema = z.object({
  version: z.literal(PROBES_VERSION),
  model: z.string(),
  revision: z.string(),
  precision: z.string(),
  source: z.string(),
  target: z.string(),
  seed: z.number(),
  corpora: z.object({ train: corpusSchema, development: corpusSchema, test: corpusSchema }),
  probes: z.partialRecord(z.enum(PROBE_TYPES), typeSchema),
});

export type ProbeFile = z.infer<typeof fileSchema>;
export type StoredProbes = z.infer<typeof typeSchema>;

/** How well one error type's probes did on their test set. */
export interface ProbeQuality {
  f1: number[];
  wordOnlyF1: number;
  testCorpus: string;
}

export type ProbeSet = Partial<Record<ProbeType, { states: Probe[]; quality: ProbeQuality }>>;

export function storeProbe({ weights, bias }: Probe): StoredProbes["states"][number] {
  const round = (value: number): number => Number(value.toPrecision(5));
  const rows = bias.map((_, k) => weights.data.subarray(k * weights.columns, (k + 1) * weights.columns));
  return { weights: rows.map((values) => Array.from(values, round)), bias: bias.map(round) };
}

/** Reads a probe file, and refuses one that was trained on other weights. */
export function parseProbes(json: unknown, { id, revision, network }: Manifest, what = "The probe file"): ProbeSet {
  const file = parseVersioned(fileSchema, PROBES_VERSION, json, what);
  const fits = ({ states }: StoredProbes): boolean =>
    states.length === network.layers + 1 &&
    states.every(({ weights }) => weights.every((values) => values.length === network.width));
  if (file.revision !== revision || !Object.values(file.probes).every(fits)) {
    throw new UserError(`${what} was trained on another model or revision than ${id}. Train the probes again.`);
  }
  return mapValues(file.probes, ({ states, f1, wordOnlyF1 }) => ({
    states: states.map(({ weights, bias }) => ({
      weights: matrix(weights.length, network.width, Float32Array.from(weights.flat())),
      bias,
    })),
    quality: { f1, wordOnlyF1, testCorpus: file.corpora.test.name },
  }));
}
