import type { Tokenizer } from "../tokenizer.ts";
import { withAddedTokens } from "../added-tokens.ts";
import type { Definition } from "./definition.ts";
import { createMerger } from "./merges.ts";
import { chainNormalizers } from "./normalizers.ts";
import { chainPreTokenizers } from "./pre-tokenizers.ts";

/** A BPE that follows its tokenizer.json, and adds no special token. */
export function jsonTokenizer(definition: Definition): Tokenizer {
  const [wordsOf, spell] = [chainPreTokenizers(definition.preTokenizers), createMerger(definition)];
  return withAddedTokens(definition.added, chainNormalizers(definition.normalizers), (text) =>
    wordsOf(text).flatMap(spell),
  );
}
