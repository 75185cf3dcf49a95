import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { Corpus } from "../corpus.ts";
import { upstreamUrl } from "../public-files.ts";
import { PUBLIC_CORPORA } from "../public.ts";
import { readingLine } from "../reading.ts";
import { openLines } from "./aligned-lines.ts";
import { openCorpus } from "./corpora.ts";
import { openPairFiles } from "./open-pairs.ts";

const PAIRS = "fixtures/corpora/pairs.tsv";
const DATA = process.env.ERRATA_DATA ?? "";
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "errata-corpora-"));
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

async function linesOf(corpus: Corpus) {
  const lines: number[] = [];
  for await (const entry of corpus.entries()) lines.push(entry.line);
  return lines;
}

it("opens a file with its checksum, counting only what is usable", async () => {
  const content = `${readFileSync(PAIRS, "utf8")}half a row\n`;
  writeFileSync(join(folder, "mine.tsv"), content);
  const corpus = await openCorpus(join(folder, "mine.tsv"));
  expect(corpus).toMatchObject({
    name: "mine.tsv",
    count: 4,
    sha256: createHash("sha256").update(content).digest("hex"),
  });
  expect(await linesOf(corpus)).toEqual([2, 3, 4, 5, 6]);
});

it("reads standard input more than once, and leaves no file behind", async () => {
  vi.stubEnv("TMPDIR", folder);
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([readFileSync(PAIRS)]) as typeof process.stdin);
  const corpus = await openCorpus("-");
  for await (const entry of corpus.entries()) if (entry.line === 2) break;
  expect(await linesOf(corpus)).toEqual([2, 3, 4, 5]);
  expect(readdirSync(folder)).toEqual([]);
});

it("names a missing file, a folder and an empty file", async () => {
  writeFileSync(join(folder, "empty.txt"), "");
  await expect(openCorpus("ntrx")).rejects.toThrow(/no file ntrx.*ntrex/);
  await expect(openCorpus(folder)).rejects.toThrow("is a folder");
  await expect(openCorpus(join(folder, "empty.txt"))).rejects.toThrow("empty.txt is empty");
});

it("gives French words their gold tags, and a contraction its first part's", async () => {
  const tags = [];
  for await (const entry of (await openCorpus("fixtures/corpora/french.conllu", { language: "fr" })).entries()) {
    if (entry.kind === "sentence") tags.push([entry.text, entry.tags?.join(" ")]);
  }
  expect(tags).toEqual([
    ["L'eau du puits est froide aujourd’hui.", "DET NOUN ADP NOUN AUX ADJ ADV PUNCT"],
    ["Va-t-il jusqu’au port ?", "VERB ADP ADP NOUN PUNCT"],
  ]);
});

it("refuses a public corpus in another language", async () => {
  await expect(openCorpus("ntrex", { language: "fr" })).rejects.toThrow(/in English.*in French are: ntrex-fr/);
});

it("refuses a missing or changed copy of a public corpus", async () => {
  vi.stubEnv("ERRATA_DATA", folder);
  await expect(openCorpus("ntrex")).rejects.toThrow(/no such file.*unset ERRATA_DATA/);
  mkdirSync(join(folder, "ntrex"));
  writeFileSync(join(folder, PUBLIC_CORPORA.ntrex.files[0].path), "Another text.");
  await expect(openCorpus("ntrex")).rejects.toThrow("wrong checksum");
});

it.skipIf(!DATA)("takes a public corpus from the cache folder", async () => {
  cpSync(join(DATA, "ntrex"), join(folder, "corpora", "ntrex"), { recursive: true });
  vi.stubEnv("ERRATA_DATA", "");
  vi.stubEnv("ERRATA_HOME", folder);
  expect(await openCorpus("ntrex")).toMatchObject({ count: 1997, sha256: PUBLIC_CORPORA.ntrex.files[0].sha256 });
});

it.skipIf(!DATA)("reads all four files of wmt-train, numbering their lines through", async () => {
  const corpus = await openCorpus("wmt-train");
  expect(corpus.count).toBe(11_020);
  expect((await linesOf(corpus)).at(-1)).toBe(11_020);
});

async function typesOf(corpus: Corpus) {
  const counts: Record<string, number> = {};
  for await (const entry of corpus.entries()) {
    if (entry.kind === "pair") counts[entry.type!] = (counts[entry.type!] ?? 0) + 1;
  }
  return counts;
}

it("opens the everyday sentences with no download and no local folder", async () => {
  vi.stubEnv("ERRATA_DATA", folder);
  expect(await openCorpus("everyday", { language: "en" })).toMatchObject({ name: "everyday", count: 320 });
  expect((await openLines("everyday")).count).toBe(320);
  await expect(openCorpus("everyday", { language: "fr" })).rejects.toThrow("everyday is in English");
});

it("spells out BLiMP's sets only for a name that tried for one", async () => {
  await expect(openCorpus("jflg")).rejects.toThrow(/blimp, blimp-SET, clams, clams-fr, jfleg/);
  await expect(openCorpus("blimp-anaphor")).rejects.toThrow(/\(blimp, blimp-anaphor_gender_agreement, /);
});

it("keeps a file's upstream folder apart from its local one", () => {
  expect(upstreamUrl(PUBLIC_CORPORA["clams-fr"].files[1])).toMatch(/\/clams\/\w{40}\/fr_evalset\/simple_agrmt.txt$/);
  expect(upstreamUrl(PUBLIC_CORPORA.jfleg.corrections!)).toMatch(/\/jfleg\/\w{40}\/dev\/dev.ref0$/);
});

it.skipIf(!DATA)("types BLiMP's pairs by their linguistics term, or by their set", async () => {
  expect(await typesOf(await openCorpus("blimp"))).toEqual({
    anaphor_agreement: 2000,
    determiner_noun_agreement: 8000,
    irregular_forms: 2000,
    subject_verb_agreement: 6000,
  });
  expect(await typesOf(await openCorpus("blimp", { types: ["anaphor_number_agreement"] }))).toMatchObject({
    anaphor_agreement: 1000,
    anaphor_number_agreement: 1000,
  });
  const columns = ["sentence_good", "sentence_bad", "UID"];
  expect(await typesOf(await openCorpus("blimp-anaphor_number_agreement", { columns }))).toEqual({
    anaphor_number_agreement: 1000,
  });
});

it.skipIf(!DATA)("loses no pair of CLAMS where a file does not end its last line", async () => {
  expect((await openCorpus("clams")).reading).toMatchObject({ read: 1380, skipped: 0 });
  expect((await openCorpus("clams-fr", { language: "fr" })).reading).toMatchObject({ read: 1760, skipped: 0 });
  await expect(openPairFiles("clams", "clams-fr")).rejects.toThrow("translates no other corpus");
});

it.skipIf(!DATA)("takes JFLEG's learners as noisy, and needs no file of corrections to read it again", async () => {
  const corpus = await openCorpus("jfleg");
  expect(corpus).toMatchObject({ name: "jfleg", count: 754 });
  expect(corpus.readWith).toEqual({});
  expect(corpus.sha256).not.toBe(PUBLIC_CORPORA.jfleg.files[0].sha256);
  expect((await corpus.entries().next()).value).toMatchObject({
    clean: expect.stringContaining("technologies"),
    noisy: expect.stringContaining("tecnologies"),
  });
});

it.skipIf(!DATA).each(["jfleg", "cweb"])("announces the terms of %s once", async (name) => {
  expect(readingLine((await openCorpus(name)).reading).match(/CC BY-NC-SA 4.0: measure on it/g)).toHaveLength(1);
});
