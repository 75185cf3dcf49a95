import { z } from "zod";
import { UserError } from "../../errors.ts";
import { readConfig } from "../checkpoint.ts";
import { learnedPositions } from "./absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./bart-like.ts";
import type { Family } from "./family.ts";
import { MBART50_TAGS } from "./language-tags.ts";
import { manyToMany, numberedFrom } from "./languages.ts";
import { byPieceOrder, idCount } from "./tokenizer-files.ts";
import { listedTags } from "./tokenizer-json.ts";

const ARCHITECTURE: Architecture = {
  postNorm: false,
  embeddingNorm: true,
  positions: learnedPositions,
  startsWithTag: true,
  defaults: { activation: "gelu", scaleEmbedding: false },
};

export const mbart: Family = {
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
