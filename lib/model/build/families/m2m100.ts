import { UserError } from "../../../base/errors.ts";
import type { CheckpointFiles } from "../../checkpoint/checkpoint.ts";
import type { TextBlueprint, TranslatorFamily } from "./family.ts";
import { FAIRSEQ_FIRST_POSITION, sinusoids } from "./shared/absolute-positions.ts";
import { type Architecture, bartLike, endOfSentence } from "./shared/bart-like.ts";
import { M2M100_TAGS, NLLB_TAGS, WMT21_TAGS } from "./shared/language-tags.ts";
import { manyToMany, numberedFrom } from "./shared/languages.ts";
import { byPieceOrder, idCount, tokenizerSettings, withVocabulary } from "./shared/tokenizer-files.ts";
import { listedTags } from "./shared/tokenizer-json.ts";

const PIECES = "sentencepiece.bpe.model";

const ARCHITECTURE: Architecture = {
  postNorm: false,
  embeddingNorm: false,
  positions: ({ length, width }) =>
    sinusoids(length, width, (position, i) => (FAIRSEQ_FIRST_POSITION + position) / 10000 ** (i / (width / 2 - 1))),
  startsWithTag: true,
  defaults: { activation: "relu", scaleEmbedding: true },
};

/** M2M100 and NLLB are one network with two tokenizers. */
async function text(files: CheckpointFiles): Promise<TextBlueprint> {
  const settings = await tokenizerSettings(files);
  const end = endOfSentence(files, 2);
  if (settings.tokenizer_class?.startsWith("M2M100") || files.hasFile("vocab.json")) {
    const { tokenizer, ids } = await withVocabulary(files, "sentencePiece", PIECES);
    const tags = settings.language_codes === "wmt21" ? WMT21_TAGS : M2M100_TAGS;
    return { tokenizer, framing: manyToMany(numberedFrom(Object.keys(ids).length, tags), end) };
  }
  if (settings.legacy_behaviour) {
    throw new UserError(
      `${files.name} puts the language tag last, and Errata puts it first, as NLLB was trained. ` +
        "To accept that, set legacy_behaviour to false in tokenizer_config.json.",
    );
  }
  const tokenizer = await byPieceOrder(files, PIECES, true);
  const tagIds = (await listedTags(files)) ?? numberedFrom(idCount(tokenizer), NLLB_TAGS);
  return { tokenizer, framing: manyToMany(tagIds, end) };
}

export const m2m100: TranslatorFamily = {
  text,
  ...bartLike(ARCHITECTURE),
};
