import fc from "fast-check";
import { expect, it } from "vitest";
import { splitWords } from "../text/words.ts";
import { pythonScript } from "./python-script.ts";

// training/tests runs the script. Here it is only read.

function scriptFor(text, id = "t5-small", checkpoint = undefined) {
  const words = splitWords(text, "en");
  const analysis = { clean: text, noisy: "x", words: [], cleanWords: words, ids: [], errors: [], mask: [] };
  return pythonScript({ ...analysis, model: { id, revision: "1" } }, checkpoint);
}

it("keeps any text inside one string literal", () => {
  const lines = scriptFor("x").split("\n").length;
  const signs = fc.constantFrom('"', '"""', "\\", "\n", "\r", "\0", "\u2028", "\u202e", "\u{e0001}", "$&", "🐸");
  fc.assert(
    fc.property(fc.array(fc.oneof(signs, fc.string())), (parts) => {
      const script = scriptFor(parts.join(""));
      expect(script.split(/[\n\r\u2028\0]/)).toHaveLength(lines);
      const [, literal] = /^CLEAN = ("(?:[^"\\]|\\.)*")$/m.exec(script);
      const asJson = literal.replace(/\\(?:U(\w{8})|.)/g, (all, code) =>
        code ? String.fromCodePoint(parseInt(code, 16)) : all,
      );
      expect(JSON.parse(asJson)).toBe(parts.join(""));
    }),
  );
});

it("counts offsets in code points", () => {
  expect(scriptFor("a 🐸 b")).toContain("CLEAN_WORD_ENDS = [1, 3, 5]");
});

it("names the checkpoint that it is given, or the one that the id stands for", () => {
  expect(scriptFor("x")).toContain('CHECKPOINT = "google-t5/t5-small"');
  expect(scriptFor("x", "opus-mt-en-de")).toContain('CHECKPOINT = "Helsinki-NLP/opus-mt-en-de"');
  expect(scriptFor("x", "mine", "C:\\new")).toContain(String.raw`CHECKPOINT = "C:\\new"`);
});

it("loads a variant over its base's checkpoint, at the base's revision", () => {
  const script = scriptFor("x", "t5-small~noise-prep");
  expect(script).toContain('CHECKPOINT = "google-t5/t5-small"\nREVISION = "df1b051c');
  expect(script).toContain('VARIANT = "t5-small~noise-prep"');
});
