import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { TINY_MODELS, tinyExpected, tinyFolder } from "../../../testing/tiny-models.ts";
import { splitWords } from "../../text/words.ts";
import { textBlueprintOf } from "../build/families/index.ts";
import { idCount } from "../build/families/shared/tokenizer-files.ts";
import { openCheckpointFiles } from "../checkpoint/node/checkpoint-folder.ts";
import { loadTokenizer } from "./load.ts";
import { tokensOfWords } from "./word-tokens.ts";

const fragments = fc.constantFrom(
  " ",
  "  ",
  "\n",
  "the",
  "ing",
  "</s>",
  "é",
  "e\u0301",
  "ﬁ",
  "…",
  "🐸",
  "\u0007",
  ":30",
);
const texts = fc.array(fc.oneof(fragments, fc.string({ unit: "binary", maxLength: 3 }))).map((parts) => parts.join(""));

it.each([
  ["tiny-t5", "spiece.model"],
  ["tiny-nllb", "sentencepiece.bpe.model"],
  ["tiny-mbart", "sentencepiece.bpe.model"],
  ["tiny-bart", "merges.txt"],
])("reads %s alike from tokenizer.json alone, and from %s without it", async (name, original) => {
  const files = await openCheckpointFiles(tinyFolder(name), name);
  const without = (missing) => ({ ...files, hasFile: (file) => file !== missing && files.hasFile(file) });
  const [converted, plain] = await Promise.all(
    [original, "tokenizer.json"].map((file) => textBlueprintOf(without(file), {})),
  );
  expect(converted.tokenizer.file).not.toEqual(plain.tokenizer.file);
  expect(converted.framing).toEqual(plain.framing);
  const [a, b] = [await loadTokenizer(converted.tokenizer), await loadTokenizer(plain.tokenizer)];
  for (const { text } of (await tinyExpected(name)).texts) expect(a(text)).toEqual(b(text));
  fc.assert(fc.property(texts, (text) => void expect(a(text)).toEqual(b(text))));
});

describe.each(TINY_MODELS)("%s", (name) => {
  let tokenize, count, end;
  beforeAll(async () => {
    const { tokenizer, framing } = await textBlueprintOf(await openCheckpointFiles(tinyFolder(name), name), {});
    [tokenize, count, end] = [await loadTokenizer(tokenizer), idCount(tokenizer), framing.end[0]];
  });

  it("gives Python's ids", async () => {
    for (const { text, ids } of (await tinyExpected(name)).texts) {
      expect(
        tokenize(text).map(({ id }) => id),
        text,
      ).toEqual(ids);
    }
  });

  it("gives any text known ids, never the end of sentence, with spans in order", () => {
    fc.assert(
      fc.property(texts, (text) => {
        let reached = 0;
        for (const token of tokenize(text)) {
          expect(token.id >= 0 && token.id < count && token.id !== end).toBe(true);
          expect(token.start <= token.end && token.end >= reached && token.end <= text.length).toBe(true);
          reached = token.end;
        }
      }),
    );
  });

  it("covers every letter, and ends each word that has one on a token that overlaps it", () => {
    fc.assert(
      fc.property(texts, (text) => {
        const [tokens, words] = [tokenize(text), splitWords(text, "en")];
        for (const { index } of text.matchAll(/\p{L}/gu)) {
          expect(tokens.some(({ start, end }) => start <= index && index < end)).toBe(true);
        }
        fc.pre(tokens.length > 0 && words.length > 0);
        tokensOfWords(words, tokens).forEach((owned, index) => {
          const [word, last] = [words[index], tokens[owned.at(-1)]];
          expect(last).toBeDefined();
          if (/\p{L}/u.test(word.text)) expect(last.start < word.end && last.end > word.start).toBe(true);
        });
      }),
    );
  });
});
