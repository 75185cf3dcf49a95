import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { errataHome, packagePath } from "../../node/home.ts";
import { splitWords } from "../../text/words.ts";
import { bertText } from "../build/families/shared/bert-text.ts";
import { idCount } from "../build/families/shared/tokenizer-files.ts";
import { tokenizerFromJson } from "../build/families/shared/tokenizer-json.ts";
import { hubCacheFolder } from "../checkpoint/node/hub-settings.ts";
import { loadDetokenizer } from "./detokenizer.ts";
import { loadTokenizer } from "./load.ts";
import { tokensOfWords } from "./word-tokens.ts";

const FIXTURES = packagePath("fixtures/tokenizers");
const NTREX = { en: "newstest2019-src.eng.txt", fr: "newstest2019-ref.fra.txt" };

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const checksum = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
const idsOf = (tokens) => tokens.map(({ id }) => id);
const spansOf = (tokens) => tokens.map(({ start, end }) => (start === end ? null : [start, end]));

/** Where Errata or the hub's client has put a published tokenizer, if either has. */
function downloaded(name) {
  const folder = name.replace("/", "--");
  return [join(errataHome(), "checkpoints", folder), join(hubCacheFolder(), `models--${folder}`, "snapshots")]
    .filter((parent) => existsSync(parent))
    .flatMap((parent) => readdirSync(parent).map((revision) => join(parent, revision)))
    .find((path) => existsSync(join(path, "tokenizer.json")));
}

async function open(name, folder) {
  const hasFile = (file) => existsSync(join(folder, file));
  const files = { name, config: {}, hasFile, readFile: async (file) => readFileSync(join(folder, file)) };
  const tokenizer =
    name.includes("bert") && !name.includes("gpt2")
      ? (await bertText(files)).tokenizer
      : await tokenizerFromJson(files);
  return { tokenizer, tokenize: await loadTokenizer(tokenizer) };
}

/** Python gives a composed character the span of its first part alone, so these are compared with their accents. */
function withAccents(text, spans) {
  const combines = (index) => /[\u0300-\u036f\u1160-\u11ff]/.test(text[index] ?? "");
  return spans.map((span) => {
    if (!span) return null;
    let [start, end] = span;
    while (combines(start) && /\S/.test(text[start - 1])) start--;
    while (combines(end)) end++;
    return [start, end];
  });
}

/** Python's XLM-R makes a typed `<s>` special, and departs from SentencePiece at a next line and at loose Hangul. */
const isKnownToDiffer = (name, text) => name.includes("xlm-roberta") && /<s>|\u0085|\u1112/.test(text);

const styles = readdirSync(FIXTURES)
  .filter((name) => !name.includes("."))
  .map((name) => ({ name, folder: join(FIXTURES, name), expected: readJson(FIXTURES, name, "expected.json") }));
const published = Object.entries(readJson(FIXTURES, "published.json")).map(([name, expected]) => ({
  name,
  folder: downloaded(name),
  expected,
}));

for (const { name, folder, expected } of [...styles, ...published]) {
  describe.skipIf(!folder)(name, () => {
    let tokenize;
    beforeAll(async () => void ({ tokenize } = await open(name, folder)));

    it("gives Python's ids and offsets on awkward text", () => {
      for (const { text, ids, spans } of expected.texts.filter((one) => !isKnownToDiffer(name, one.text))) {
        expect(idsOf(tokenize(text)), text).toEqual(ids);
        expect(withAccents(text, spansOf(tokenize(text))), text).toEqual(withAccents(text, spans));
      }
    });

    it.skipIf(!process.env.ERRATA_DATA)("gives Python's ids and offsets on all of NTREX", () => {
      for (const [language, file] of Object.entries(NTREX)) {
        const lines = readFileSync(join(process.env.ERRATA_DATA, "ntrex", file), "utf8").match(/[^\r\n]+/g);
        const tokens = lines.map(tokenize);
        const sums = { ids: checksum(tokens.map(idsOf)), spans: checksum(tokens.map(spansOf)) };
        expect(sums, language).toEqual(expected.ntrex[language]);
      }
    });
  });
}

const fragments = fc.constantFrom(
  ...[" ", "  ", "\n", "\t", "\u00a0", "the", "ing", "'s", "é", "e\u0301", "\u1112\u1161", "ﬁ", "🐸", "12", "▁"],
  ...["<s>", "</s>", "<|endoftext|>", "[SEP]", "<think>", "<left>", "<right>", "solo"],
);
const texts = fc.array(fc.oneof(fragments, fc.string({ unit: "binary", maxLength: 3 }))).map((parts) => parts.join(""));
const holds = (check) => fc.assert(fc.property(texts, check), { seed: 1, numRuns: 150 });

describe.each(styles)("$name", ({ name, folder, expected }) => {
  let tokenizer, tokenize;
  const special = idsOf(readJson(folder, "tokenizer.json").added_tokens.filter((token) => token.special));
  beforeAll(async () => void ({ tokenizer, tokenize } = await open(name, folder)));

  it("gives any text known ids, none special, with spans in order and no space at their ends", () => {
    const count = idCount(tokenizer);
    holds((text) => {
      let last = { start: 0, end: 0 };
      for (const token of tokenize(text)) {
        expect(token.id).toBeLessThan(count);
        expect(special.includes(token.id)).toBe(token.unknown);
        expect(last.start <= token.start && token.start <= token.end).toBe(true);
        expect(last.end <= token.end && token.end <= text.length).toBe(true);
        expect(text.slice(token.start, token.end)).not.toMatch(/^\p{White_Space}(?!\p{M})|\p{White_Space}$/u);
        last = token;
      }
    });
  });

  it("covers every letter, and ends each word that has one on a token that overlaps it", () => {
    holds((text) => {
      const [tokens, words] = [tokenize(text), splitWords(text, "en")];
      for (const { index } of text.matchAll(/\p{L}/gu)) {
        expect(tokens.some(({ start, end }) => start <= index && index < end)).toBe(true);
      }
      fc.pre(tokens.length > 0 && words.length > 0);
      tokensOfWords(words, tokens).forEach((owned, index) => {
        const [word, last] = [words[index], tokens[owned.at(-1)]];
        if (/\p{L}/u.test(word.text)) expect(last.start < word.end && last.end > word.start).toBe(true);
      });
    });
  });

  // A BERT writes no text.
  if (name === "bert") return;

  it("writes the text that Python decodes, with the space that Python strips from its start", async () => {
    const detokenize = await loadDetokenizer(tokenizer, async () => tokenizer.file);
    const strips = /llama2|mistral|rare-pieces/.test(name);
    // Python puts a space before a normalised added token, as it does before a text.
    for (const { text, ids, decoded } of expected.texts.filter(
      (one) => name !== "llama2" || !/<think>/.test(one.text),
    )) {
      const written = detokenize(ids).join("");
      expect(strips ? written.replace(/^ /, "") : written, text).toBe(decoded);
    }
    expect(detokenize([...special, 100_000]).join("")).toBe("");
  });
});

it.each(["gpt2", "llama3", "llama2", "mistral"])(
  "%s gives each token the span of the text that it adds",
  async (name) => {
    const { tokenizer, tokenize } = await open(name, join(FIXTURES, name));
    const detokenize = await loadDetokenizer(tokenizer, async () => tokenizer.file);
    const visible = (text) => text.replace(/[\p{White_Space}▁]/gu, "");
    holds((text) => {
      const tokens = tokenize(text);
      let written = "";
      detokenize(idsOf(tokens)).forEach((added, index) => {
        const { start, end } = tokens[index];
        written += added;
        expect(visible(text.slice(start, end)).startsWith(visible(added))).toBe(true);
        expect(visible(text.slice(0, end)).startsWith(visible(written))).toBe(true);
        expect(visible(written).startsWith(visible(text.slice(0, start)))).toBe(true);
      });
      expect(visible(written)).toBe(visible(text));
    });
  },
);

it("gives a composed character the span of all its parts", async () => {
  const { tokenize } = await open("qwen", join(FIXTURES, "qwen"));
  expect(idsOf(tokenize("e\u0301"))).toEqual(idsOf(tokenize("é")));
  expect(new Set(spansOf(tokenize("e\u0301")).map(String))).toEqual(new Set(["0,2"]));
});
