import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import { parseJson, parseWith } from "../../../../base/parse.ts";
import { type CheckpointFiles, readConfig } from "../../../checkpoint/checkpoint.ts";
import { type AddedToken, addedTokenSchema } from "../../../tokenizer/json/definition.ts";
import { type Configured, vocabularySchema } from "./tokenizer-definition.ts";
import { notImplemented } from "./tokenizer-steps.ts";

// What transformers knows of a tokenizer from the files beside tokenizer.json, and from its class.

const CONFIG = "tokenizer_config.json";

const configSchema = z.looseObject({
  tokenizer_class: z.string().nullish(),
  add_prefix_space: z.boolean().nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), addedTokenSchema.omit({ id: true }).strip()).optional(),
});

const QWEN_WORDS = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

interface ByteLevelClass {
  /** The types of model that have this class unless they name another. */
  types: string[];
  special: string[];
  normalizer?: { type: "NFC" };
  /** With none, the words are GPT-2's. */
  words?: string;
}

const CLASSES = new Map<string, ByteLevelClass>([
  ["GPT2Tokenizer", { types: ["gpt2"], special: ["<|endoftext|>"] }],
  ["GPTNeoXTokenizer", { types: ["gpt_neox"], special: ["<|endoftext|>", "<|padding|>"], normalizer: { type: "NFC" } }],
  [
    "Qwen2Tokenizer",
    { types: ["qwen2", "qwen3"], special: ["<|endoftext|>"], normalizer: { type: "NFC" }, words: QWEN_WORDS },
  ],
  ["RobertaTokenizer", { types: ["roberta"], special: ["<s>", "<pad>", "</s>", "<unk>", "<mask>"] }],
]);

/** A missing file reads as an empty one. */
async function readOptional<T>(schema: z.ZodType<T>, files: CheckpointFiles, name: string): Promise<T> {
  const what = `The ${name} of ${files.name}`;
  return parseWith(schema, files.hasFile(name) ? parseJson(await files.readFile(name), what) : {}, what);
}

/** The texts of `eos_token`, `additional_special_tokens` and their like. */
async function namedSpecials(files: CheckpointFiles): Promise<string[]> {
  const names = [CONFIG, "special_tokens_map.json"];
  const maps = await Promise.all(names.map((name) => readOptional(z.looseObject({}), files, name)));
  return maps
    .flatMap((map) => Object.entries(map))
    .flatMap(([key, value]) => (/_token$|_special_tokens$/.test(key) ? value : []))
    .map((token) => (token as { content?: unknown } | null)?.content ?? token)
    .filter((text) => typeof text === "string");
}

function plainToken(content: string, id: number, special: boolean): AddedToken {
  return { id, content, special, normalized: !special, single_word: false, lstrip: false, rstrip: false };
}

/** The added tokens that tokenizer_config.json lists, or in an older checkpoint, added_tokens.json. */
async function configuredTokens(files: CheckpointFiles): Promise<AddedToken[]> {
  const listed = (await readOptional(configSchema, files, CONFIG)).added_tokens_decoder;
  if (listed) return Object.entries(listed).map(([id, token]) => ({ id: Number(id), ...token }));
  const [ids, specials] = [
    await readOptional(vocabularySchema, files, "added_tokens.json"),
    await namedSpecials(files),
  ];
  return Object.entries(ids).map(([content, id]) => plainToken(content, id, specials.includes(content)));
}

export async function readConfigured(files: CheckpointFiles): Promise<Configured> {
  const { add_prefix_space: addsPrefixSpace } = await readOptional(configSchema, files, CONFIG);
  return { added: await configuredTokens(files), addsPrefixSpace };
}

function classOf(files: CheckpointFiles, named: string | null | undefined): ByteLevelClass {
  const config = readConfig(z.object({ model_type: z.string(), tokenizer_class: z.string().nullish() }), files);
  const name = (named ?? config.tokenizer_class)?.replace(/Fast$/, "");
  const found = name ? CLASSES.get(name) : [...CLASSES.values()].find(({ types }) => types.includes(config.model_type));
  if (found) return found;
  throw notImplemented(
    files.name,
    `no tokenizer.json, and the tokenizer ${name ?? `of a "${config.model_type}" model`}`,
  );
}

/** The tokenizer.json that transformers would make of vocab.json and merges.txt. */
export async function jsonFromMerges(files: CheckpointFiles): Promise<unknown> {
  if (!files.hasFile("vocab.json") || !files.hasFile("merges.txt")) {
    throw new UserError(
      `${files.name} lacks the tokenizer file tokenizer.json. Copy it from the model that this one was trained from, ` +
        "or save the tokenizer with save_pretrained.",
    );
  }
  const config = await readOptional(configSchema, files, CONFIG);
  const { special, normalizer, words } = classOf(files, config.tokenizer_class);
  const vocab = await readOptional(vocabularySchema, files, "vocab.json");
  const lines = new TextDecoder().decode(await files.readFile("merges.txt")).split(/\r?\n/);
  const specials = [...new Set([...special, ...(await namedSpecials(files))])].filter((text) =>
    Object.hasOwn(vocab, text),
  );
  const bytes = { type: "ByteLevel", add_prefix_space: false, use_regex: !words };
  const split = { type: "Split", pattern: { Regex: words }, behavior: "Isolated", invert: false };
  return {
    added_tokens: specials.map((text) => plainToken(text, vocab[text], true)),
    normalizer,
    pre_tokenizer: words ? { type: "Sequence", pretokenizers: [split, bytes] } : bytes,
    model: { vocab, merges: lines.filter((line) => line && !line.startsWith("#version")) },
  };
}
