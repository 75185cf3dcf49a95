import type { TranslatorFamily } from "./family.ts";
import { learnedPositions } from "./shared/absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./shared/bart-like.ts";
import { idsByText, withVocabulary } from "./shared/tokenizer-files.ts";
import { byteLevelFromJson, TOKENIZER_JSON } from "./shared/tokenizer-json.ts";

const ARCHITECTURE: Architecture = {
  postNorm: true,
  embeddingNorm: true,
  positions: learnedPositions,
  startsWithTag: false,
  defaults: { activation: "gelu", scaleEmbedding: false },
};

/** BART does not translate: it reads English and writes English. */
export const bart: TranslatorFamily = {
  async text(files) {
    const tokenizer =
      !files.hasFile("merges.txt") && files.hasFile(TOKENIZER_JSON)
        ? await byteLevelFromJson(files)
        : (await withVocabulary(files, "byteLevel", "merges.txt")).tokenizer;
    const end = [endOfSentence(files, 2)];
    return {
      tokenizer,
      framing: { sources: { en: [idsByText(tokenizer.vocabulary!)["<s>"] ?? 0] }, targets: { en: [] }, end, tags: {} },
    };
  },
  ...bartLike(ARCHITECTURE),
};
