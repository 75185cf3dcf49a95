import fc from "fast-check";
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

  test("any sentences come through a plain TSV unchanged", async () => {
    const word = fc.constantFrom("so", "well,", '"We', 'go."', '"no"', "été", "English", "source");
    const side = fc.array(word, { maxLength: 3 }).map((words) => `${words.join(" ")} end.`);
    const cell = fc.oneof(
      side,
      side.map((text) => `"${text}"`),
    );
    const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { maxLength: 8 }), async (drawn) => {
      const rows = [["Yes, we do.", "Oui, bien sûr."], ...drawn];
      const text = rows.map((row) => row.join("\t")).join("\n");
      // A doubled mark is how a spreadsheet writes one.
      fc.pre(!text.includes('""'));
      const corpus = await openPairs({ name: "a.tsv", bytes: () => new Blob([text]).stream() }, undefined, {
        anyLanguage: true,
      });
      const found = [];
      for await (const { source, target } of corpus.pairs()) found.push([source, target]);
      expect(found).toEqual(rows);
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each(["\t", "\n"])("a cell that a spreadsheet quoted for a %j in it is one cell", async (sign) => {
    const pairs = await read(`No.\tNon.\n"Yes,${sign}sir."\tOui.\nGo.\tVa.\n`);
    expect(pairs.map(({ source }) => source.replace("\t", " "))).toEqual(["No.", "Yes, sir.", "Go."]);
  });

  test.each(["Good morning\tBonjour", "Yes\tOui\nEnglish\tAnglais"])("%j is no header", async (start) => {
    const text = `${start}\nThe cat sleeps.\tLe chat dort.`;
    expect((await read(text)).map(({ source, target }) => `${source}\t${target}`).join("\n")).toBe(text);
  });

  test("files with CRLF that were pasted together keep their text", async () => {
    expect(await read("1\r\tYes.\r\tOui. \r\n")).toMatchObject([{ source: "Yes.", target: "Oui. " }]);
  });

  test("TMX gives its text without the document's codes", async () => {
    const unit = (language, text) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
    const memory = `<tmx><tu>${unit("fr-FR", "Oui.")}${unit("EN-GB", "<bpt>&lt;b></bpt>Tom &amp; <hi>Ann</hi>.")}</tu></tmx>`;
    expect(await read(memory)).toMatchObject([{ source: "Tom & Ann.", target: "Oui." }]);
  });

  test.each([
    ["One, two.\nThree, four.\n", "does not have two columns of text"],
    ["source,fr\nguide,Le musée ouvre.\n", "Choose the column of the source"],
    ["a\tb\tc\n", "Choose the column of the source"],
    ["en,fr,de\nYes.,Oui.,Ja.\n", "Choose the column of the source"],
  ])("%j is refused", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});
