import { z } from "zod";
import { parseJson, parseVersioned } from "../../../base/parse.ts";

export const DEFINITION_VERSION = 1;

const id = z.int().nonnegative();

/** A regular expression is in Oniguruma's syntax. */
export const patternSchema = z.union([z.strictObject({ String: z.string() }), z.strictObject({ Regex: z.string() })]);

// The steps keep the names that they have in tokenizer.json. Each lists all the settings that we implement.

export const normalizerSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["NFC", "NFD", "NFKC", "NFKD"]) }),
  z.strictObject({ type: z.literal("Prepend"), prepend: z.string() }),
  z.strictObject({ type: z.literal("Replace"), pattern: patternSchema, content: z.string() }),
]);

export const preTokenizerSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("ByteLevel"),
    add_prefix_space: z.boolean(),
    use_regex: z.boolean().default(true),
    /** Our spans always leave spaces out. */
    trim_offsets: z.boolean().optional(),
  }),
  z.strictObject({ type: z.literal("Digits"), individual_digits: z.boolean() }),
  z.strictObject({
    type: z.literal("Metaspace"),
    replacement: z.string().length(1),
    prepend_scheme: z.enum(["always", "first", "never"]).default("always"),
    split: z.boolean().default(true),
    /** Older files say `false` here for the scheme "never", and repeat the replacement in `str_rep`. */
    add_prefix_space: z.boolean().optional(),
    str_rep: z.string().optional(),
  }),
  z.strictObject({
    type: z.literal("Split"),
    pattern: patternSchema,
    behavior: z.enum(["Isolated", "Removed"]),
    invert: z.boolean(),
  }),
]);

export const addedTokenSchema = z.strictObject({
  id,
  content: z.string().min(1),
  special: z.boolean(),
  /** It is looked for in the normalised text, not in the typed one. */
  normalized: z.boolean(),
  single_word: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
});

/** A pack's tokenizer file of the kind "json": what a BPE's tokenizer.json says, in a third of the bytes. */
const definitionSchema = z.object({
  version: z.literal(DEFINITION_VERSION),
  added: z.array(addedTokenSchema),
  normalizers: z.array(normalizerSchema),
  preTokenizers: z.array(preTokenizerSchema),
  /** By id. An id with no piece has "". */
  pieces: z.array(z.string()),
  /** By rank: how far the id of the merge's result lies past the one before, and the length of its left half. */
  merges: z.object({ steps: z.array(z.number()), cuts: z.array(z.number()) }),
  /** A word that is a piece is taken whole. */
  ignoreMerges: z.boolean(),
  /** A character that is no piece is spelt with the pieces `<0x00>` to `<0xFF>`. */
  byteFallback: z.boolean(),
  /** With none, what cannot be spelt is dropped. */
  unknown: z.object({ id, fuses: z.boolean() }).nullable(),
  /** What stands for a space in a piece, where the pieces are not byte-level. */
  space: z.string().nullable(),
});

export type Pattern = z.infer<typeof patternSchema>;
export type NormalizerStep = z.infer<typeof normalizerSchema>;
export type PreTokenizerStep = z.infer<typeof preTokenizerSchema>;
export type AddedToken = z.infer<typeof addedTokenSchema>;
export type Definition = z.infer<typeof definitionSchema>;

export function readDefinition(file: Uint8Array): Definition {
  const what = "The pack's tokenizer";
  return parseVersioned(definitionSchema, DEFINITION_VERSION, parseJson(file, what), what);
}

export const isByteLevel = (steps: PreTokenizerStep[]): boolean => steps.some(({ type }) => type === "ByteLevel");
