import { z } from "zod";
import { mapValues } from "../../../base/arrays.ts";
import { UserError } from "../../../base/errors.ts";
import type { Checkpoint, CheckpointFiles } from "../../checkpoint/checkpoint.ts";
import type { NamedTask } from "../../task.ts";
import type { TextBlueprint, TranslatorFamily } from "./family.ts";
import { sinusoids } from "./shared/absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./shared/bart-like.ts";
import { isSameLanguage, tagsByCode } from "./shared/languages.ts";
import { tokenizerSettings, withVocabulary } from "./shared/tokenizer-files.ts";

const ARCHITECTURE: Architecture = {
  postNorm: true,
  embeddingNorm: false,
  positions: ({ length, width, isStored, stored }) =>
    isStored ? stored(length) : sinusoids(length, width, (position, i) => position / 10000 ** ((2 * i) / width)),
  startsWithTag: false,
  defaults: { activation: "gelu", scaleEmbedding: false },
};

/** Not "mul" or "ROMANCE", which stand for groups. */
function isLanguage(code: string | null | undefined): code is string {
  return /^[a-z]{2,3}(_[a-z]+)?$/i.test(code ?? "") && code !== "mul";
}

/** Nothing in the ids tells the languages: they are in the tokenizer's settings, in the name, or known to the user. */
async function text(files: CheckpointFiles, languages: Partial<NamedTask>): Promise<TextBlueprint> {
  const { tokenizer, ids } = await withVocabulary(files, "sentencePiece", "source.spm");
  const settings = await tokenizerSettings(files);
  const named = /opus-mt-(?:tc-big-)?(?<source>[a-z]+)-(?<target>[a-z]+)/.exec(files.name)?.groups;
  function language(side: keyof NamedTask): Record<string, string> {
    const tag = [settings[`${side}_lang`], named?.[side], languages[side]].find(isLanguage);
    if (!tag) throw new UserError(`${files.name} does not name its ${side} language. Give its code with --${side}.`);
    return tagsByCode([tag]);
  }

  // A model with several targets is told which by a first token such as >>fra<<.
  const targetTags = Object.keys(ids).flatMap((piece) => /^>>(\w+)<<$/.exec(piece)?.[1] ?? []);
  /** The one that the model is named for comes first, which makes it the default. */
  function severalTargets(): Record<string, string> {
    const all = Object.entries(tagsByCode(targetTags));
    const own = [settings.target_lang, named?.target].find(isLanguage) ?? "";
    const first = all.find(([, tag]) => tag === own) ?? all.find(([, tag]) => isSameLanguage(tag, own));
    return Object.fromEntries(first ? [first, ...all] : all);
  }
  const sources = language("source");
  const targets = targetTags.length > 1 ? severalTargets() : language("target");
  const framing = {
    sources: mapValues(sources, () => []),
    targets: mapValues(targets, (tag) => (targetTags.length > 1 ? [ids[`>>${tag}<<`]] : [])),
    end: [endOfSentence(files, 0)],
    tags: { ...sources, ...targets },
  };
  return { tokenizer, framing };
}

const HEAD = "lm_head.weight";
const tiedSchema = z.object({ model_type: z.literal("marian"), tie_word_embeddings: z.literal(true).optional() });

/**
 * Older conversions, such as tc-big's, stored an untrained `lm_head` beside the embeddings that it is tied to. It is
 * replaced when the checkpoint is opened, so that an adapter's merge and a copy both start from the right one.
 */
export function withTiedHead(checkpoint: Checkpoint): Checkpoint {
  const { config, tensors } = checkpoint;
  const table = tensors.get("model.decoder.embed_tokens.weight") ?? tensors.get("model.shared.weight");
  if (!table || !tensors.has(HEAD) || !tiedSchema.safeParse(config).success) return checkpoint;
  return { ...checkpoint, tensors: new Map(tensors).set(HEAD, table) };
}

export const marian: TranslatorFamily = {
  text,
  ...bartLike(ARCHITECTURE),
};
