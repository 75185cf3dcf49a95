import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../../../node/home.ts";
import { loadTokenizer } from "../../../tokenizer/load.ts";
import { bertText } from "./bert-text.ts";
import { idCount } from "./tokenizer-files.ts";
import { tokenizerFromJson } from "./tokenizer-json.ts";

const fixture = (path) => JSON.parse(readFileSync(packagePath("fixtures", path), "utf8"));
const jsonOf = (style) => fixture(`tokenizers/${style}/tokenizer.json`);

function checkpoint(contents, type = "gpt2") {
  const text = (file) => (typeof contents[file] === "string" ? contents[file] : JSON.stringify(contents[file]));
  const readFile = async (file) => new TextEncoder().encode(text(file));
  return { name: "mine", config: { model_type: type }, hasFile: (file) => file in contents, readFile };
}

/** The change's `model` is laid over the file's own. */
function changed(json, { model, ...change }, others = {}) {
  return checkpoint({ "tokenizer.json": { ...json, ...change, model: { ...json.model, ...model } }, ...others });
}

function asMerges(style) {
  const { vocab, merges } = jsonOf(style).model;
  return { "vocab.json": vocab, "merges.txt": `#version: 0.2\n${merges.map((pair) => pair.join(" ")).join("\n")}\n` };
}

const idsOf = async (tokenizer, text) => (await loadTokenizer(tokenizer))(text).map(({ id }) => id);

async function expectPythonsIds(tokenizer, style) {
  for (const { text, ids } of fixture(`tokenizers/${style}/expected.json`).texts) {
    expect(await idsOf(tokenizer, text), text).toEqual(ids);
  }
}

const split = (pattern, behavior = "Isolated") => ({
  type: "Split",
  pattern: { Regex: pattern },
  behavior,
  invert: false,
});

describe("tokenizerFromJson", () => {
  it.each([
    [{ normalizer: { type: "Sequence", normalizers: [{ type: "Lowercase" }] } }, 'normalizer.type = "Lowercase"'],
    [{ pre_tokenizer: { type: "Punctuation" } }, 'pre_tokenizer.type = "Punctuation"'],
    [{ pre_tokenizer: split("a", "Contiguous") }, 'pre_tokenizer.behavior = "Contiguous"'],
    [{ pre_tokenizer: split(String.raw`\p{L}++`) }, 'a pattern with "++"'],
    [{ pre_tokenizer: split("(?x) a") }, "the pattern (?x) a"],
    [{ pre_tokenizer: { type: "Digits", individual_digits: true, roman: true } }, "pre_tokenizer.roman = true"],
    [{ decoder: { type: "CTC" } }, 'decoder.type = "CTC"'],
    [{ model: { type: "Unigram" } }, 'model.type = "Unigram"'],
    [{ model: { dropout: 0.1 } }, "model.dropout = 0.1"],
    [{ model: { end_of_word_suffix: "</w>" } }, 'model.end_of_word_suffix = "</w>"'],
    [{ model: { continuing_subword_prefix: "##" } }, 'model.continuing_subword_prefix = "##"'],
    [{ model: { novelty: 1 } }, "model.novelty = 1"],
    [{ novelty: 1 }, "novelty = 1"],
  ])("refuses %j by name", async (change, setting) => {
    const refused = tokenizerFromJson(changed(jsonOf("gpt2"), change));
    await expect(refused).rejects.toThrow(`The tokenizer.json of mine has ${setting}`);
    await expect(refused).rejects.toThrow(/, which Errata does not implement\.$/);
  });

  it.each([
    [
      changed(jsonOf("gpt2"), { model: { merges: [["a", "nothing"]] } }),
      'the piece "nothing", which its vocabulary lacks',
    ],
    [changed(jsonOf("gpt2"), { model: { merges: ["a b c"] } }), "cannot be read: model.merges.0"],
    [changed(jsonOf("gpt2"), { model: { vocab: { a: 0, b: 0 }, merges: [] } }), 'the id 0 to both "a" and "b"'],
    [checkpoint({ "tokenizer.json": '{"model":' }), "is not JSON, or is cut short"],
    [checkpoint({ "tokenizer.model": "" }, "llama"), "lacks the tokenizer file tokenizer.json"],
    [
      checkpoint({ ...asMerges("gpt2"), "tokenizer_config.json": { tokenizer_class: "CLIPTokenizer" } }),
      "CLIPTokenizer",
    ],
  ])("says what is wrong with damaged or missing files (%#)", async (files, message) => {
    await expect(tokenizerFromJson(files)).rejects.toThrow(message);
  });

  it.each([
    ["gpt2", "gpt2"],
    ["neox", "gpt_neox"],
    ["qwen", "qwen3"],
    ["roberta", "roberta"],
  ])("reads %s from vocab.json and merges.txt", async (style, type) => {
    const listed = Object.fromEntries(jsonOf(style).added_tokens.map(({ id, ...token }) => [id, token]));
    const files = checkpoint({ ...asMerges(style), "tokenizer_config.json": { added_tokens_decoder: listed } }, type);
    await expectPythonsIds(await tokenizerFromJson(files), style);
  });

  it("takes added tokens and the prefix space from the files beside tokenizer.json", async () => {
    const plain = await tokenizerFromJson(changed(jsonOf("gpt2"), {}));
    const tokenizer = await tokenizerFromJson(
      changed(
        jsonOf("gpt2"),
        {},
        {
          "added_tokens.json": { "<new>": 700, "<pad>": 701 },
          "special_tokens_map.json": { pad_token: { content: "<pad>" } },
          "tokenizer_config.json": { add_prefix_space: true },
        },
      ),
    );
    expect(await idsOf(tokenizer, "the<pad><new>")).toEqual([...(await idsOf(plain, " the<pad>")), 700]);
    expect([idCount(plain), idCount(tokenizer)]).toEqual([600, 701]);
  });

  it("reads a stored tokenizer of version 1, and knows a later one", async () => {
    const stored = (change) => ({
      kind: "json",
      file: new TextEncoder().encode(JSON.stringify({ ...fixture("stored/tokenizer-v1.json"), ...change })),
    });
    const tokens = (await loadTokenizer(stored({})))("the café<new>€");
    expect(tokens.map(({ id }) => id)).toEqual([13, 4, 8, 9, 10, 2, 3, 14, 0]);
    await expect(loadTokenizer(stored({ version: 2 }))).rejects.toThrow("Update Errata");
  });
});

describe("bertText", () => {
  const unigram = fixture("models/tiny-mbart/tokenizer.json");

  it("frames a RoBERTa's text as its post-processor says, or else with <s> and </s>", async () => {
    const usual = { start: [0], between: [2, 2], end: [2], segmented: false };
    expect((await bertText(changed(jsonOf("roberta"), {}))).framing).toEqual(usual);
    expect((await bertText(checkpoint(asMerges("roberta"), "roberta"))).framing).toEqual(usual);
    const moved = { type: "BertProcessing", cls: ["<new>", 700], sep: ["<pad>", 1] };
    expect(await bertText(changed(jsonOf("roberta"), { post_processor: moved }))).toMatchObject({
      framing: { start: [700], between: [1], end: [1], segmented: false },
      ids: 701,
    });
  });

  it("prefers tokenizer.json to vocab.txt, and lets tokenizer_config.json keep the case", async () => {
    const { tokenizer, framing } = await bertText(
      changed(jsonOf("bert"), {}, { "vocab.txt": "[UNK]\n[CLS]\n[SEP]\n" }),
    );
    await expectPythonsIds(tokenizer, "bert");
    expect(framing).toEqual({ start: [2], between: [3], end: [3], segmented: true });
    const cased = await bertText(changed(jsonOf("bert"), {}, { "tokenizer_config.json": { do_lower_case: false } }));
    expect(await idsOf(cased.tokenizer, "The")).toEqual([1]);
  });

  it.each([
    [changed(jsonOf("bert"), { model: { continuing_subword_prefix: "@@" } }), 'model.continuing_subword_prefix = "@@"'],
    [changed(jsonOf("bert"), { normalizer: { type: "NFKC" } }), 'normalizer.type = "NFKC"'],
    [changed(jsonOf("bert"), { pre_tokenizer: { type: "Whitespace" } }), 'pre_tokenizer.type = "Whitespace"'],
    [changed(jsonOf("llama3"), {}), "a post_processor that starts or ends a pair otherwise"],
    [changed(unigram, { model: { byte_fallback: true } }), "model.byte_fallback = true"],
    [changed(unigram, { normalizer: { type: "Lowercase" } }), 'normalizer.type = "Lowercase"'],
    [changed(unigram, { added_tokens: jsonOf("qwen").added_tokens }), 'the added token "<think>"'],
    [
      checkpoint({ "vocab.txt": "", "tokenizer_config.json": { tokenizer_class: "BertJapaneseTokenizer" } }),
      "the tokenizer BertJapaneseTokenizer",
    ],
  ])("refuses a setting by name (%#)", async (files, setting) => {
    await expect(bertText(files)).rejects.toThrow(`has ${setting}`);
  });
});
