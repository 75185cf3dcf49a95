import { Tokenizer as Library } from "@huggingface/tokenizers";
import type { Tokenizer } from "./tokenizer.ts";

const utf8 = new TextEncoder();

/** For each UTF-8 byte of the text, the span of the character that it is a part of. */
function byteSpans(text: string): { start: number; end: number; isSpace: boolean }[] {
  return [...text.matchAll(/./gsu)].flatMap(({ 0: character, index: start }) =>
    Array.from(utf8.encode(character), () => ({ start, end: start + character.length, isSpace: /\s/.test(character) })),
  );
}

/** BART's byte-level BPE. It is told of no special tokens, so a typed `</s>` stays text. */
export function byteLevelTokenizer(mergesFile: Uint8Array, vocabulary: Record<string, number>): Tokenizer {
  const lines = new TextDecoder().decode(mergesFile).split(/\r?\n/);
  const merges = lines.filter((line) => line && !line.startsWith("#version"));
  const definition = {
    model: { type: "BPE", vocab: vocabulary, merges, unk_token: "<unk>" },
    pre_tokenizer: { type: "ByteLevel", add_prefix_space: false },
    added_tokens: [],
    normalizer: null,
    post_processor: null,
    decoder: null,
  };
  const library = new Library(definition, {});

  return (text) => {
    // The library gives no offsets, but each character of a token stands for one byte.
    const bytes = byteSpans(text);
    return library.tokenize(text).map((token: string) => {
      const own = bytes.splice(0, token.length);
      const { end } = own[own.length - 1];
      return { id: vocabulary[token], start: own.find(({ isSpace }) => !isSpace)?.start ?? end, end, unknown: false };
    });
  };
}
