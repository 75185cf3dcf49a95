import { describe, expect, test } from "vitest";
import { openPairs } from "./pairs.ts";

async function read(...contents: string[]) {
  const [first, second] = contents.map((content, index) => ({
    name: `file${index + 1}`,
    bytes: () => new File([content], "").stream(),
  }));
  const corpus = await openPairs(first, second);
  const pairs = [];
  for await (const pair of corpus.pairs()) pairs.push(pair);
  expect(corpus.count).toBe(pairs.length);
  return pairs;
}

describe("two files", () => {
  test("an empty side or an over-long line keeps its place", async () => {
    const pairs = await read(`Yes.\r\n\r\nNo.\r\n${"a".repeat(10_001)}\r\nGo.`, "Oui.\nSi.\n \nb\nVa.\n");
    expect(pairs.map((pair) => pair.fault)).toEqual([
      undefined,
      "the source is empty",
      "the target is empty",
      "longer than 10,000 characters",
      undefined,
    ]);
    expect(pairs[4]).toEqual({ line: 5, source: "Go.", target: "Va." });
  });

  test("misaligned files are refused with both counts", async () => {
    await expect(read("a\nb\nc\nd\n", "a\nb\n")).rejects.toThrow("file1 has 4 lines, but file2 has 2 lines");
  });
});

describe("a table", () => {
  test.each([
    ["plain", 'Yes, "sir".\tOui.\nNo.\tNon.\n'],
    ["with scores first", '1.2\tYes, "sir".\tOui.\n1e-3\tNo.\tNon.\n'],
    ["with a title and a header", '\ufeffMined\r\n\r\nFR\tid\tEN\r\nOui.\ta\tYes, "sir".\r\n\t\t\r\nNon.\tb\tNo.\r\n'],
    ["as a spreadsheet quotes it", '"Yes, ""sir""."\tOui.\nNo.\tNon.\n'],
    ["under the names of other languages", 'German\tEnglish\nOui.\tYes, "sir".\nNon.\tNo.\n'],
    ["as CSV", 'source,target\n"Yes, ""sir"".",Oui.\nNo.,Non.\n'],
  ])("%s", async (_, content) => {
    expect(await read(content)).toMatchObject([
      { source: 'Yes, "sir".', target: "Oui." },
      { source: "No.", target: "Non." },
    ]);
  });

  test("a sentence's own quotation marks stay, and join no lines", async () => {
    const sources = ['"We leave."', '"I stay.', 'He left."'];
    const pairs = await read(sources.map((source) => `${source}\tOui.\n`).join(""));
    expect(pairs.map(({ source }) => source)).toEqual(sources);
  });

  test("a faulty row keeps its place", async () => {
    const pairs = await read("a\tb\n\tb\na\t\na\tb\tc\na\tb\n");
    expect(pairs.map((pair) => pair.fault)).toEqual([
      undefined,
      "the source is empty",
      "the target is empty",
      "3 columns, not 2",
      undefined,
    ]);
  });

  test.each(["One, two.\nThree, four.\n", "a\tb\tc\n"])("%j is refused", async (content) => {
    await expect(read(content)).rejects.toThrow("not two tab-separated columns");
  });
});
