import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseVersioned } from "../../base/parse.ts";
import { taskKindSchema, PRECISIONS } from "./manifest.ts";

export const CATALOG_VERSION = 1;

/** The probes or study that a model uses unless another is named. */
export const DEFAULT_NAME = "default";

/** Probes, a study or word statistics. Like every path of the catalog, `path` is relative to the site's root. */
const learnedSchema = z.object({ name: z.string(), source: z.string(), target: z.string(), path: z.string() });

/** Of a model that a browser holds. No site lists one. */
export const heldSchema = z.object({
  /** The room that it takes. A translator's download stays until its decoder has been built. */
  bytes: z.number(),
  /** Absent if it came from a folder, as are the sizes of its download. */
  repository: z.string().optional(),
  /** Of the whole download. */
  downloadBytes: z.number().optional(),
  /** What is still to be downloaded before it can translate. Absent if it can, or never will. */
  decoderBytes: z.number().optional(),
  licence: z.string().optional(),
});

export const modelSchema = z.object({
  /** A variant is listed as a model of its own, under the id that `variantId` gives. */
  id: z.string(),
  checkpoint: z.string(),
  revision: z.string(),
  kind: taskKindSchema,
  layers: z.int(),
  heads: z.int(),
  sources: z.array(z.string()),
  targets: z.array(z.string()),
  precisions: z.array(z.enum(PRECISIONS)),
  /** The precisions at which the model can translate. */
  decoders: z.array(z.enum(PRECISIONS)).default([]),
  probes: z.array(learnedSchema),
  /** `rows` is the path of its rows for the explorer, if it has them. */
  studies: z.array(learnedSchema.extend({ rows: z.string().optional() })),
  /** Each is named for its precision. */
  statistics: z.array(learnedSchema).default([]),
  held: heldSchema.optional(),
});

/** A model that comes with Errata, and that the site has no pack of. What we learned of it is there all the same. */
const availableSchema = modelSchema
  .pick({
    id: true,
    checkpoint: true,
    revision: true,
    kind: true,
    layers: true,
    heads: true,
    sources: true,
    targets: true,
    studies: true,
    statistics: true,
  })
  .extend({
    probes: modelSchema.shape.probes.default([]),
    /** Of its download. */
    bytes: z.int(),
    licence: z.string(),
  });

const catalogSchema = z.object({
  version: z.literal(CATALOG_VERSION),
  models: z.array(modelSchema),
  /** The ids of variants that the server is still building. Each joins `models` when it is done. */
  building: z.array(z.string()).default([]),
  available: z.array(availableSchema).default([]),
  /** Whether a page may ask the server to build one of those. A static host cannot. */
  buildsOnRequest: z.boolean().default(false),
  /** The address of the hub that a page may add models from. Null if the site adds none. */
  hub: z.string().nullable().default(null),
});

export type Learned = z.infer<typeof learnedSchema>;
export type CatalogModel = z.infer<typeof modelSchema>;
export type AvailableModel = z.infer<typeof availableSchema>;
/** What a site has: `models/index.json`. */
export type Catalog = z.infer<typeof catalogSchema>;

export function parseCatalog(json: unknown): Catalog {
  return parseVersioned(catalogSchema, CATALOG_VERSION, json, "This site's list of models");
}

/** The named probes. A model may lack the default ones, and then there are none; any other name must exist. */
export function chooseProbes(probes: readonly Learned[], name: string = DEFAULT_NAME): Learned | undefined {
  const found = probes.find((candidate) => candidate.name === name);
  if (found || name === DEFAULT_NAME) return found;
  const known = probes.map((candidate) => candidate.name).join(", ") || "none";
  throw new UserError(`There are no probes named "${name}" for this model and language. It has: ${known}.`);
}
