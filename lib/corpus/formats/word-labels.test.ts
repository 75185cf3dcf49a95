import { expect, it } from "vitest";
import type { InputFile } from "../lines/bytes.ts";
import { findRealec, findSource } from "../node/corpora.ts";
import { readWordLabels } from "./word-labels.ts";

async function read(file: InputFile | string) {
  const entries = [];
  const input = typeof file === "string" ? { name: "labels.tsv", bytes: () => new Blob([file]).stream() } : file;
  for await (const entry of readWordLabels(input)) entries.push(entry);
  return entries;
}

it("ends a sentence at a blank line, and marks its wrong words", async () => {
  expect(await read(await findSource("fixtures/faults/multiged.tsv"))).toEqual([
    { kind: "labelled", line: 1, text: "I like a apples .", isWrong: [false, false, true, false, false] },
    { kind: "labelled", line: 7, text: "She go to the market .", isWrong: [false, true, false, false, false, false] },
  ]);
});

it("gives a token's label to each of its words, and undoes an escaped quotation mark", async () => {
  expect(await read('\\"\tc\r\n3.5\ti\r\nkilo\tNA\r\n""""\tc')).toMatchObject([
    { text: '" 3.5 kilo "', isWrong: [false, true, true, true, null, false] },
  ]);
});

it("skips a sentence with a line that has no label, and refuses another kind of file", async () => {
  expect(await read("We\tc\ngo\n\n\nThey\tc\ngoes\ti\n")).toMatchObject([
    { kind: "skipped", line: 2 },
    { line: 5, text: "They goes" },
  ]);
  await expect(read("She ate an apple.\n")).rejects.toThrow("labels.tsv does not have a token");
});

it.skipIf(!process.env.ERRATA_DATA)("reads all of REALEC", async () => {
  const entries = await read(await findRealec());
  expect(entries.filter(({ kind }) => kind === "labelled")).toHaveLength(4067);
  expect(entries).toHaveLength(4067);
});
