import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { UserError } from "../base/errors.ts";
import { TAGS } from "../text/tags.ts";
import { splitWords } from "../text/words.ts";
import { CORPUS_FORMATS, type CorpusEntry, type ReadOptions } from "./entry.ts";
import { MAX_LINE_LENGTH, readLines } from "./lines/lines.ts";
import { readCorpus } from "./read.ts";
import { ChoiceNeeded } from "./reading-error.ts";

const SEEDED = { seed: 1 };
const FIXTURES = ["sentences.txt", "pairs.tsv", "pairs.csv", "treebank.conllu", "learners.m2"];
const LONG = "x".repeat(MAX_LINE_LENGTH + 1);

const fixture = (name: string) => readFileSync(`fixtures/corpora/${name}`, "utf8");
const withoutLines = (entries: CorpusEntry[]) => entries.map((entry) => ({ ...entry, line: 0 }));
const outline = (entries: CorpusEntry[]) => entries.map(({ kind, line }) => `${kind} ${line}`);
const word = fc.constantFrom("the", "Zoë", "don't", "3.5", "well,", "so;", '"yes"', "日本", "#", "🐶");
const sentence = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => words.join(" "));

async function read(content: string | Uint8Array, options: ReadOptions & { name?: string } = {}, chunkSize = 4096) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  async function* chunks() {
    for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
  }
  const entries: CorpusEntry[] = [];
  for await (const entry of (await readCorpus({ name: options.name ?? "input", bytes: chunks }, options)).entries())
    entries.push(entry);
  return entries;
}

describe("any format", () => {
  it.each(FIXTURES)("reads %s the same without its name, and however it was saved", async (name) => {
    const text = fixture(name);
    const expected = await read(text, { name });
    expect(expected.filter(({ kind }) => kind === "skipped")).toEqual([]);
    for (const saved of [text.trimEnd(), `\ufeff${text}`, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")]) {
      expect(await read(saved, {}, 1)).toEqual(expected);
    }
    expect(withoutLines(await read(`\n${text.replaceAll("\n", "\n \n")}`))).toEqual(withoutLines(expected));
  });

  it.each([
    [" \n\n", "is empty"],
    ["a\0b", "binary"],
    [Buffer.concat([Buffer.from("Un café à Noël. ".repeat(9)), Buffer.from([0xe9, 0x20])]), "another encoding"],
    [gzipSync("One.\nTwo.\n").subarray(0, 20), "damaged or cut short"],
    ["<?xml version='1.0'?>\n<notes/>", "XML"],
    ["<tmx><body><tu>", "TMX that is damaged"],
    [LONG, "no usable sentence. Line 1: longer than 10,000"],
    ['[\n{"text": "One."}\n]', "one object on each line"],
  ])("refuses bad input %# with the cause", async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  it.each([
    ["UTF-8", Buffer.from],
    ["UTF-8", gzipSync],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", (text) => Buffer.from(text.replace("’", "\x92"), "latin1")],
  ])("reads %s, even where the first accent comes late (%#)", async (encoding, save) => {
    for (const before of ["", `${"We wait. ".repeat(910)}\n`.repeat(8)]) {
      const bytes = save(`BMW is here.\n${before}Zoë’s café is on the corner.\n`);
      const { reading } = await readCorpus({ name: "a.txt", bytes: () => new Blob([bytes]).stream() });
      expect(reading.encoding).toBe(encoding);
      expect((await read(bytes)).at(-1)).toMatchObject({ text: "Zoë’s café is on the corner." });
    }
  });

  it("reads lines lazily, and cancels the stream when the caller stops", async () => {
    let cancelled = false;
    const endless = new ReadableStream<Uint8Array>({
      pull: (controller) => controller.enqueue(new TextEncoder().encode("It goes on.\n")),
      cancel: () => void (cancelled = true),
    });
    const lines = readLines(endless, "input");
    expect((await lines.next()).value).toEqual({ number: 1, text: "It goes on." });
    await lines.return(undefined);
    expect(cancelled).toBe(true);
  });

  it("answers a damaged file with ordered entries or a UserError", async () => {
    const scrap = fc.constantFrom("", "\t", "\n", '"', ",", "|||", "-", "9", "#", "S ");
    const damage = fc.array(fc.tuple(fc.nat(700), fc.nat(12), scrap), { maxLength: 6 });
    const format = fc.constantFrom(undefined, ...CORPUS_FORMATS);
    const property = fc.asyncProperty(fc.constantFrom(...FIXTURES), damage, format, async (name, cuts, format) => {
      const text = cuts.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), fixture(name));
      const entries = await read(text, { format }).catch((error) =>
        error instanceof UserError ? [] : Promise.reject(error),
      );
      entries.forEach((entry, index) => {
        expect(entry.line).toBeGreaterThan(entries[index - 1]?.line ?? 0);
        if (entry.kind === "sentence" && entry.tags)
          expect(entry.tags.filter(Boolean)).toHaveLength(splitWords(entry.text).length);
      });
    });
    await fc.assert(property, { ...SEEDED, numRuns: 400 });
  });
});

describe("text", () => {
  it("gives back any sentences, in chunks of any size", async () => {
    const property = fc.asyncProperty(fc.array(sentence, { minLength: 1 }), fc.nat(9), async (texts, size) => {
      const entries = await read(texts.join("\r\n"), { format: "text" }, size + 1);
      expect(entries).toEqual(texts.map((text, index) => ({ kind: "sentence", line: index + 1, text })));
    });
    await fc.assert(property, SEEDED);
  });

  it("skips an over-long line and goes on", async () => {
    expect(outline(await read(`One.\n${LONG}\n\nTwo.`))).toEqual(["sentence 1", "skipped 2", "sentence 4"]);
  });

  it("never takes prose with commas for a table", async () => {
    const prose = "After dinner, we left.\nIf it rains, stay in.\nRight, wrong, who cares?";
    expect(outline(await read(prose))).toEqual(["sentence 1", "sentence 2", "sentence 3"]);
    expect(await read("One.\nTwo.\nIt works.;It works!")).toHaveLength(3);
    await expect(read("After dinner, we left.", { name: "a.csv" })).rejects.toMatchObject({ remedies: ["text"] });
  });

  it("asks for the format where it could be either", async () => {
    const either = "The more you have, the more you want.";
    await expect(read(either)).rejects.toMatchObject({ remedies: ["columns", "text"] });
    expect(outline(await read(either, { name: "a.txt" }))).toEqual(["sentence 1"]);
    expect(outline(await read(either, { format: "table" }))).toEqual(["pair 1"]);
    await expect(read("Good day.\tGuten Tag.")).rejects.toThrow(ChoiceNeeded);
  });
});

describe("table", () => {
  const [clean, noisy] = ["We saw an owl.", "We saw a owl."];

  it.each([
    `${clean}\t${noisy}`,
    `${clean},${noisy}`,
    `"${clean}", "${noisy}"`,
    `17\t${clean}\t${noisy}`,
    `Owls\n${clean};${noisy}`,
    `Owls, May;;\n;;\nID;Noisy Sentence;CLEAN_TEXT\n1;${noisy};${clean}\nID;Noisy Sentence;CLEAN_TEXT`,
    `original,corrected,source\n${noisy},${clean},essay`,
    `original,noisy\n${clean},${noisy}`,
    `source,noisy,reference\n${clean},${noisy},Wir sahen eine Eule.`,
    `target,noisy_source,original\nWir sahen eine Eule.,${noisy},${clean}`,
    `source,target\n${noisy},${clean}`,
    `clean,noisy\n"We saw\nan owl.",${noisy}`,
  ])("finds the pair in %j", async (text) => {
    expect(withoutLines(await read(text))).toEqual([{ kind: "pair", line: 0, clean, noisy }]);
  });

  it.each([
    [`falsch,richtig\n${noisy},${clean}`, ["Richtig", "falsch"]],
    [`falsch\trichtig\n${noisy}\t${clean}`, ["2", "1"]],
    [`${noisy}\t7\t${clean}`, ["3", "1"]],
    [JSON.stringify({ pair: { a: noisy, b: clean } }), ["b", "pair.a"]],
  ])("takes the columns that it is given, in %j", async (text, columns) => {
    expect(withoutLines(await read(text, { columns }))).toEqual([{ kind: "pair", line: 0, clean, noisy }]);
  });

  it.each([
    [["clean", "typo"], "has no column “typo”"],
    [["1", "3"], "has no column 3"],
    [["1", "clean"], "used twice"],
  ])("refuses the columns %j", async (columns, message) => {
    await expect(read(`clean,noisy\n${clean},${noisy}`, { columns })).rejects.toThrow(message);
  });

  it.each([
    `True\t${clean}\nFalse\t${noisy}`,
    `sentence,grammatical\n${clean},TRUE\n${noisy},FALSE`,
    `# My pairs\n${JSON.stringify({ good: clean, bad: noisy })},`,
  ])("finds the pair among marks or records in %j", async (text) => {
    expect((await read(text)).filter(({ kind }) => kind !== "skipped")).toMatchObject([{ clean, noisy }]);
  });

  it("gives a control where the table has one", async () => {
    const entries = await read(`control,clean,noisy\nmy,${clean},${noisy}\n,${clean},${noisy}`);
    expect(entries.map(({ control }) => control)).toEqual(["my", undefined]);
  });

  it("reads a workbook as it reads the same table in CSV", async () => {
    const workbook = await read(readFileSync("fixtures/corpora/pairs.xlsx"), { name: "pairs.xlsx" });
    expect(workbook).toEqual(await read(fixture("pairs.csv")));
  });

  it("does not take a translation for a correction", async () => {
    await expect(read(`source\ttarget\n${clean}\tWir sahen eine Eule.`, { name: "a.tsv" })).rejects.toThrow(
      "reads as a translation",
    );
  });

  it.each(['Sentence\n"Later, we left."', "Sentence\nLater, we left.", "My notes\nid;text\n1;Later, we left."])(
    "finds the one column of sentences in %j",
    async (text) => {
      expect(withoutLines(await read(text, { name: "a.csv" }))).toEqual([
        { kind: "sentence", line: 0, text: "Later, we left." },
      ]);
    },
  );

  it("reads bare quotes in TSV as it reads quoted CSV", async () => {
    const entries = await read(fixture("pairs.tsv"));
    expect(entries[2]).toMatchObject({ line: 4, noisy: '"We need two ticket," said the driver.', type: "nounnum" });
    expect(await read(fixture("pairs.csv"))).toEqual(entries);
  });

  it("keeps each name of an error type", async () => {
    const entries = await read("clean,noisy,Error type\ntwo owls,two owl,Noun number\nit is,it are,SVA");
    expect(entries).toMatchObject([{ type: "Noun number" }, { type: "SVA" }]);
  });

  it("skips bad rows alone, even after an unclosed quote", async () => {
    const good = `${clean},${noisy}`;
    const entries = await read(["clean,noisy", '"open', good, "a, b,a, c", `${clean},`, LONG, good].join("\n"), {
      name: "a.csv",
    });
    expect(outline(entries)).toEqual(["skipped 2", "pair 3", "skipped 4", "skipped 5", "skipped 6", "pair 7"]);
  });

  it("does not guess the order under an unknown header", async () => {
    const wordy = `What the student wrote at first,The same after it was fixed\n${noisy},${clean}`;
    await expect(read(wordy, { name: "a.csv" })).rejects.toThrow(ChoiceNeeded);
    await expect(read(`falsch\trichtig\n${noisy}\t${clean}`)).rejects.toThrow(
      "“falsch” and “richtig” do not say which is the clean one",
    );
  });

  it("gives back any pairs that a CSV writer wrote", async () => {
    const version = fc.tuple(sentence, sentence).map((halves) => halves.join(" and "));
    const pairs = fc.array(fc.record({ noisy: version, clean: version }), { minLength: 1 });
    const property = fc.asyncProperty(
      pairs,
      fc.constantFrom(",", ";", "\t"),
      fc.boolean(),
      async (pairs, delimiter, quotes) => {
        expect(await read(Papa.unparse(pairs, { delimiter, quotes }), { format: "table" })).toMatchObject(pairs);
      },
    );
    await fc.assert(property, SEEDED);
  });
});

describe("CoNLL-U", () => {
  it("gives a word its first part's tag, and ignores empty nodes", async () => {
    const [, contracted, gapped] = await read(fixture("treebank.conllu"));
    expect(contracted).toMatchObject({
      line: 9,
      text: "Zoë's dogs don't like well-known songs.",
      tags: ["PROPN", "NOUN", "AUX", "VERB", "ADV", "NOUN", "PUNCT"],
    });
    expect(gapped).toMatchObject({ text: "Ann took tea and Bo coffee." });
  });

  it.each([
    ["\tDET\t", "\tDT\t", "not a Universal POS tag"],
    ["\tDET\t", " DET ", "columns"],
    ["3\tan", "4\tan", "3 should follow"],
  ])("skips a sentence where %j became %j", async (good, bad, reason) => {
    const entries = await read(fixture("treebank.conllu").replace(good, bad));
    expect(entries).toMatchObject([
      { line: 5, reason: expect.stringContaining(reason) },
      { line: 9 },
      { kind: "sentence" },
    ]);
  });

  it("leaves an untagged sentence to the tagger", async () => {
    expect(await read(`1\tHello${"\t_".repeat(8)}`)).toEqual([{ kind: "sentence", line: 1, text: "Hello" }]);
  });

  it("gives back any tagged tokens", async () => {
    const tokens = fc.array(fc.tuple(word, fc.constantFrom(...TAGS)), { minLength: 1 });
    const property = fc.asyncProperty(fc.array(tokens, { minLength: 1 }), async (sentences) => {
      const rows = sentences.flatMap((s) => [
        ...s.map(([form, tag], i) => `${i + 1}\t${form}\t_\t${tag}${"\t_".repeat(6)}`),
        "",
      ]);
      expect(await read(rows.join("\n"))).toMatchObject(
        sentences.map((s) => ({
          text: s.map(([form]) => form).join(" "),
          tags: s.flatMap(([form, tag]) => splitWords(form).map(() => tag)),
        })),
      );
    });
    await fc.assert(property, SEEDED);
  });
});

describe("M2", () => {
  const annotation = (span: string, correction: string) => `A ${span}|||X|||${correction}|||REQUIRED|||-NONE-|||0`;

  it("applies one annotator's corrections, and counts their spans in words", async () => {
    expect(await read(fixture("learners.m2"))).toMatchObject([
      { line: 1, noisy: "She ate a apple on the garden .", clean: "She ate an apple in the garden ." },
      { clean: "The boats stayed in the harbour .", edits: [] },
      {
        clean: "For 3.5 hours we discussed the price .",
        edits: [
          { noisyWord: 7, noisyEnd: 8, cleanWord: 7, cleanEnd: 7, type: "U:PREP" },
          { noisyWord: 8, noisyEnd: 8, cleanWord: 7, cleanEnd: 8, type: "M:DET" },
        ],
      },
      { clean: "He is very sympathic to two children .", edits: [{ type: "R:NOUN:NUM" }] },
      { clean: "Zoë waits at the café .", edits: [] },
    ]);
  });

  it("takes the annotator asked for", async () => {
    const entries = await read(fixture("learners.m2"), { annotator: 1 });
    expect(entries[0]).toMatchObject({ clean: "She ate an apple on the garden ." });
    expect(entries[2]).toMatchObject({ line: 10, edits: [] });
    await expect(read(fixture("learners.m2"), { annotator: 5 })).rejects.toThrow("Its annotators are 0, 1");
  });

  it.each([
    [annotation("1 9", "x"), "not within"],
    [`${annotation("0 2", "x")}\n${annotation("1 2", "y")}`, "overlaps"],
    [annotation("0 2", ""), "empty"],
    ["A 0 1|||X", "not of the form"],
  ])("skips a sentence with %j", async (lines, reason) => {
    const entries = await read(`S a b\n${lines}\n\nS c d`, { name: "a.m2" });
    expect(entries).toMatchObject([{ reason: expect.stringContaining(reason) }, { clean: "c d" }]);
  });

  it("applies any corrections, in any order", async () => {
    const spans = fc.array(fc.tuple(fc.array(word, { maxLength: 2 }), fc.array(word, { maxLength: 2 })));
    const property = fc.asyncProperty(spans, async (spans) => {
      const [noisy, clean, lines]: string[][] = [["So"], ["So"], []];
      for (const [wrong, right] of spans) {
        lines.unshift(annotation(`${noisy.length} ${noisy.length + wrong.length}`, right.join(" ")));
        noisy.push(...wrong, "and");
        clean.push(...right, "and");
      }
      const entries = await read([`S ${noisy.join(" ")}`, ...lines].join("\n"), { name: "a.m2" });
      expect(entries).toMatchObject([{ clean: clean.join(" "), noisy: noisy.join(" ") }]);
    });
    await fc.assert(property, SEEDED);
  });
});
