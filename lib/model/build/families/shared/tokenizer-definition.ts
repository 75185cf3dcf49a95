import { z } from "zod";
import { messageOf, UserError } from "../../../../base/errors.ts";
import { BYTE_PIECES } from "../../../tokenizer/byte-characters.ts";
import {
  type AddedToken,
  addedTokenSchema,
  type Definition,
  DEFINITION_VERSION,
  isByteLevel,
  normalizerSchema,
  type Pattern,
  preTokenizerSchema,
} from "../../../tokenizer/json/definition.ts";
import { notImplemented, readPart, readSteps } from "./tokenizer-steps.ts";

/** Far above any model's, so that a damaged id does not fill the memory. */
const MOST_IDS = 2 ** 22;

export const vocabularySchema = z.record(z.string(), z.int().nonnegative().lt(MOST_IDS));

const stage = z.unknown().optional();

/** Framing does the post-processor's job, and transformers sets truncation and padding anew at each call. */
export const fileSchema = z.strictObject({
  version: z.literal("1.0").optional(),
  added_tokens: z.array(addedTokenSchema).default([]),
  normalizer: stage,
  pre_tokenizer: stage,
  model: z.looseObject({}),
  decoder: stage,
  post_processor: stage,
  truncation: stage,
  padding: stage,
});

const mergeSchema = z.preprocess(
  (merge) => (typeof merge === "string" ? merge.split(" ") : merge),
  z.tuple([z.string(), z.string()]),
);

const modelSchema = z.strictObject({
  type: z.literal("BPE").optional(),
  dropout: z.literal([null, 0]).optional(),
  continuing_subword_prefix: z.literal([null, ""]).optional(),
  end_of_word_suffix: z.literal([null, ""]).optional(),
  unk_token: z.string().nullish(),
  fuse_unk: z.boolean().nullish(),
  byte_fallback: z.boolean().nullish(),
  ignore_merges: z.boolean().nullish(),
  vocab: vocabularySchema,
  merges: z.array(mergeSchema),
});

/** Only the steps that undo the spelling of bytes and spaces. We give each id's text with its spaces, unstripped. */
const decoderSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["ByteLevel", "ByteFallback", "Fuse"]) }),
  z.object({ type: z.literal("Strip"), content: z.literal(" ") }),
  z.object({ type: z.literal("Metaspace"), replacement: z.string() }),
  z.object({ type: z.literal("Replace"), pattern: z.object({ String: z.string() }), content: z.literal(" ") }),
]);

/** The library would read these as other things: possessive repeats, atomic groups and `\G`. */
function mistranslated(source: string): string | undefined {
  const bare = source.replace(/\\[pP]\{[^}]*\}|\\[^G]/gs, "a").replace(/\[[^\]]*\]/g, "a");
  return /[?*+]\+|\(\?>|\\G/.exec(bare)?.[0];
}

async function checkPatterns(patterns: Pattern[], what: string): Promise<void> {
  const { compile } = await import("../../../tokenizer/json/patterns.ts");
  for (const pattern of patterns.filter((one) => "Regex" in one)) {
    const syntax = mistranslated(pattern.Regex);
    if (syntax) throw notImplemented(what, `a pattern with "${syntax}"`);
    try {
      compile(pattern);
    } catch (error) {
      throw notImplemented(what, `the pattern ${pattern.Regex} (${messageOf(error)})`);
    }
  }
}

export function piecesById(vocabulary: Record<string, number>, what: string): string[] {
  const pieces: string[] = [];
  for (const [piece, id] of Object.entries(vocabulary)) {
    if (id in pieces) throw new UserError(`${what} gives the id ${id} to both "${pieces[id]}" and "${piece}".`);
    pieces[id] = piece;
  }
  return Array.from(pieces, (piece) => piece ?? "");
}

type Spelling = Pick<Definition, "pieces" | "merges" | "ignoreMerges" | "byteFallback" | "unknown">;

function spellingOf(model: z.infer<typeof modelSchema>, what: string): Spelling {
  function idOf(piece: string): number {
    if (Object.hasOwn(model.vocab, piece)) return model.vocab[piece];
    throw new UserError(`${what} uses the piece "${piece}", which its vocabulary lacks.`);
  }
  const standIns = new Set([model.unk_token, ...(model.byte_fallback ? BYTE_PIECES : [])]);
  const results = model.merges.map((pair) => {
    if (pair.some((half) => standIns.has(half))) throw notImplemented(what, `the merge "${pair.join(" ")}"`);
    pair.forEach(idOf);
    return idOf(pair.join(""));
  });
  return {
    pieces: piecesById(model.vocab, what),
    merges: {
      steps: results.map((id, rank) => id - (results[rank - 1] ?? 0)),
      cuts: model.merges.map(([left]) => left.length),
    },
    ignoreMerges: model.ignore_merges ?? false,
    byteFallback: model.byte_fallback ?? false,
    unknown: model.unk_token ? { id: idOf(model.unk_token), fuses: model.fuse_unk ?? false } : null,
  };
}

export type TokenizerJson = z.infer<typeof fileSchema>;

/** What tokenizer_config.json says, which transformers lays over tokenizer.json. */
export interface Configured {
  added: AddedToken[];
  addsPrefixSpace?: boolean | null;
}

/** The file's own, and then those that only tokenizer_config.json lists, which transformers adds as it loads. */
export function allAdded(own: AddedToken[], configured: AddedToken[]): AddedToken[] {
  const taken = new Set(own.flatMap(({ id, content }) => [id, content]));
  return [...own, ...configured.filter(({ id, content }) => !taken.has(id) && !taken.has(content))];
}

/** Packs the tokenizer.json of a BPE. `what` names the file in errors. */
export async function definitionOf(json: unknown, configured: Configured, what: string): Promise<Definition> {
  const file = readPart(fileSchema, json, "", what);
  const model = readPart(modelSchema, file.model, "model", what);
  const normalizers = readSteps(normalizerSchema, file.normalizer, "normalizer", what);
  const preTokenizers = readSteps(preTokenizerSchema, file.pre_tokenizer, "pre_tokenizer", what);
  const [first] = preTokenizers;
  if (first?.type === "ByteLevel") first.add_prefix_space = configured.addsPrefixSpace ?? first.add_prefix_space;
  const decoders = readSteps(decoderSchema, file.decoder, "decoder", what);
  const steps = [...normalizers, ...preTokenizers];
  await checkPatterns(
    steps.flatMap((step) => ("pattern" in step ? step.pattern : [])),
    what,
  );
  const spaces = decoders.flatMap((step) =>
    step.type === "Metaspace" ? step.replacement : step.type === "Replace" ? step.pattern.String : [],
  );
  return {
    version: DEFINITION_VERSION,
    added: allAdded(file.added_tokens, configured.added),
    normalizers,
    preTokenizers,
    ...spellingOf(model, what),
    space: isByteLevel(preTokenizers) ? null : (spaces[0] ?? null),
  };
}
