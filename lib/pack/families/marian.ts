import { mapValues } from "../../arrays.ts";
import { UserError } from "../../errors.ts";
import type { CheckpointFiles } from "../checkpoint.ts";
import { sinusoids } from "./absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./bart-like.ts";
import type { Family, Languages, TextBlueprint } from "./family.ts";
import { tagsByCode } from "./languages.ts";
import { tokenizerSettings, withVocabulary } from "./tokenizer-files.ts";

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
async function text(files: CheckpointFiles, languages: Languages): Promise<TextBlueprint> {
  const { tokenizer, ids } = await withVocabulary(files, "sentencePiece", "source.spm");
  const settings = await tokenizerSettings(files);
  const named = /opus-mt-(?:tc-big-)?(?<source>[a-z]+)-(?<target>[a-z]+)/.exec(files.name)?.groups;
  function language(side: keyof Languages): Record<string, string> {
    const tag = [settings[`${side}_lang`], named?.[side], languages[side]].find(isLanguage);
    if (!tag) throw new UserError(`${files.name} does not name its ${side} language. Give its code with --${side}.`);
    return tagsByCode([tag]);
  }

  // A model with several targets is told which by a first token such as >>fra<<.
  const targetTags = Object.keys(ids).flatMap((piece) => /^>>(\w+)<<$/.exec(piece)?.[1] ?? []);
  const sources = language("source");
  const targets = targetTags.length > 1 ? tagsByCode(targetTags) : language("target");
  const framing = {
    sources: mapValues(sources, () => []),
    targets: mapValues(targets, (tag) => (targetTags.length > 1 ? [ids[`>>${tag}<<`]] : [])),
    end: [endOfSentence(files, 0)],
    tags: { ...sources, ...targets },
  };
  return { tokenizer, framing };
}

export const marian: Family = { text, ...bartLike(ARCHITECTURE) };
