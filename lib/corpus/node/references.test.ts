import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { openCorpus } from "./corpora.ts";
import { withReferences } from "./references.ts";

const folder = scratchFolder(afterAll);

async function referencesOf(name, corpus, references) {
  writeFileSync(join(folder, name), corpus);
  writeFileSync(join(folder, "ref.txt"), references);
  const found = [];
  const opened = await withReferences(await openCorpus(join(folder, name)), join(folder, "ref.txt"));
  for await (const { kind, reference } of opened.entries()) if (kind !== "skipped") found.push(reference);
  return found;
}

const PAIRS = "clean\tnoisy\nAn egg.\tA egg.\nno second cell\nAn ant.\tA ant.\n";

it("lines plain text up by line, and a table by sentence", async () => {
  expect(await referencesOf("a.txt", "One.\n\nTwo.\nThree.\n", "1\nunused\r\n 2 \n\n\n")).toEqual(["1", "2", ""]);
  expect(await referencesOf("a.tsv", PAIRS, "1\n2\n3\n")).toEqual(["1", "3"]);
});

it("refuses another length, with both counts", async () => {
  await expect(referencesOf("a.txt", "One.\n\nTwo.\n", "1\n2\n")).rejects.toThrow(
    "a.txt has 3 lines, but ref.txt has 2 lines",
  );
  await expect(referencesOf("a.tsv", PAIRS, "title\n1\n2\n3\n")).rejects.toThrow(
    "a.tsv has 3 sentences, but ref.txt has 4 lines",
  );
});

it("refuses references that BLEU cannot split into words", async () => {
  await expect(referencesOf("a.txt", "It rains today.\n", "今天下雨了，我们不去公园。\n")).rejects.toThrow(
    "Chinese script",
  );
});

it("refuses a public corpus in another language", async () => {
  const corpus = await openCorpus("fixtures/corpora/sentences.txt");
  await expect(withReferences(corpus, "ntrex-fr", { language: "deu_Latn" })).rejects.toThrow(/French, but .* German/);
});
