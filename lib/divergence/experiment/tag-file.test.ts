import { expect, it } from "vitest";
import { openPairs } from "../../corpus/pairs.ts";
import { readTagFile } from "./tag-file.ts";

const file = (name, text) => ({ name, bytes: () => new Blob([text]).stream() });
const side = (text) => ({ text, words: text.split(" "), tags: text.split(" ").map(() => "EQ") });
const FIRST = { divergent: false, source: side("The dog"), target: side("Le chien") };
const SECOND = { divergent: true, source: side("A cat"), target: side("Un chat") };

async function read(records, separator = "\n") {
  const corpus = await openPairs(file("a.en", "The dog\nA cat"), file("a.fr", "Le chien\nUn chat"));
  const pairs = [];
  const tags = file("a.jsonl", records.map((record) => JSON.stringify(record)).join(separator));
  for await (const pair of readTagFile(tags, corpus)) pairs.push(pair);
  return pairs;
}

it("reads tags, whatever their line ends, and those of a corrupted pair by its original", async () => {
  expect(await read([FIRST, SECOND], "\r\n\r\n")).toMatchObject([FIRST, SECOND]);
  const made = { type: "lexical", original: { text: "A cat" }, source: side("A feline"), target: SECOND.target };
  expect((await read([FIRST, made]))[1]).toMatchObject({ line: 2, divergent: true, source: made.source });
});

it("takes tags in lower case, and accents that are written apart", async () => {
  const corpus = await openPairs(file("a.en", "Summer"), file("a.fr", "Été"));
  const line = { divergent: true, source: { ...side("Summer"), tags: ["div"] }, target: side("Été".normalize("NFD")) };
  const { value } = await readTagFile(file("a.jsonl", JSON.stringify(line)), corpus).next();
  expect(value.source.tags).toEqual(["DIV"]);
});

it.each([
  [[FIRST, { ...SECOND, source: { ...SECOND.source, tags: ["EQ"] } }], "line 2: its source has 2 words, but 1 tag."],
  [[FIRST, { ...SECOND, target: { ...SECOND.target, words: ["Un", "loup"] } }], "line 2: the words of its target"],
  [[SECOND, FIRST], "line 1: its text is not that of line 1 of a.en and a.fr"],
  [[FIRST], "a.jsonl ends before line 2"],
  [[FIRST, SECOND, FIRST], "line 3 has no pair"],
  [[{ ...FIRST, divergent: undefined }], 'line 1: it needs "divergent"'],
])("refuses case %#", async (records, cause) => {
  await expect(read(records)).rejects.toThrow(cause);
});
