import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { readConfig } from "../../checkpoint/checkpoint.ts";
import type { TranslatorFamily } from "./family.ts";
import { learnedPositions } from "./shared/absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./shared/bart-like.ts";
import { MBART50_TAGS } from "./shared/language-tags.ts";
import { manyToMany, numberedFrom } from "./shared/languages.ts";
import { byPieceOrder, idCount } from "./shared/tokenizer-files.ts";
import { listedTags } from "./shared/tokenizer-json.ts";

const ARCHITECTURE: Architecture = {
  postNorm: false,
  embeddingNorm: true,
  positions: learnedPositions,
  startsWithTag: true,
  defaults: { activation: "gelu", scaleEmbedding: false },
};

export const mbart: TranslatorFamily = {
  async text(files) {
    const tokenizer = await byPieceOrder(files, "sentencepiece.bpe.model", true);
    const tagIds = (await listedTags(files)) ?? numberedFrom(idCount(tokenizer), MBART50_TAGS);
    const rows = readConfig(z.object({ vocab_size: z.int() }), files).vocab_size;
    // The first mBART has the same model type, but 25 tags, and puts them after the sentence.
    if (!MBART50_TAGS.every((tag) => tagIds[tag] < rows)) {
      throw new UserError(`${files.name} lacks the language tags of mBART-50. Choose an mBART-50 model.`);
    }
    return { tokenizer, framing: manyToMany(tagIds, endOfSentence(files, 2)) };
  },
  ...bartLike(ARCHITECTURE),
};
