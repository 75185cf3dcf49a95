// Files in the forms that users bring, each of which was once misread or refused.

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { firstOf } from "../base/windows.ts";
import { fileCorpus, filePairs } from "../site/worker/file-corpus.ts";
import { checkLanguages } from "./language-check.ts";
import { openLines } from "./node/aligned-lines.ts";
import { openCorpus } from "./node/corpora.ts";
import { openPairFiles } from "./node/open-pairs.ts";
import { withReferences } from "./node/references.ts";
import { readingProblem } from "./reading-error.ts";
import { readingLine } from "./reading.ts";

const path = (name) => `fixtures/faults/${name}`;
const dropped = (name) => new File([readFileSync(path(name))], name);
const all = (items) => firstOf(items, Infinity);
const study = (name, options = {}) => openCorpus(path(name), { language: "en", ...options });
const problemOf = (opening) => opening.then(() => null, readingProblem);
const MUSEUM = { source: "The museum opens at nine.", target: "Le musée ouvre à neuf heures." };

describe("a parallel corpus", () => {
  it.each(["late-quotes.tsv", "dialogue.tsv", "row-like-header.tsv"])(
    "keeps every row of %s as it came",
    async (name) => {
      const pairs = await all((await openPairFiles(path(name))).pairs());
      expect(pairs.map(({ source, target }) => `${source}\t${target}\n`).join("")).toBe(
        readFileSync(path(name), "utf8"),
      );
    },
  );

  it.each([
    ["source-column.csv", 3],
    ["french-header.csv", 2],
    ["bicleaner4.tsv", 4],
    ["translations.jsonl", 2],
    ["memory.tmx", 4],
    ["wikimatrix.tsv.gz", 4],
  ])("finds the two sides of %s, in a file and in a browser", async (name, read) => {
    for (const corpus of [await openPairFiles(path(name)), await filePairs([dropped(name)])]) {
      expect(corpus.reading).toMatchObject({ read, skipped: 0 });
      expect((await all(corpus.pairs()))[0]).toMatchObject(MUSEUM);
    }
  });

  it("reads a stray CR as a space", async () => {
    const pairs = await all((await openPairFiles(path("cr.en"), path("cr.fr"))).pairs());
    expect(pairs).toMatchObject([MUSEUM, {}, {}, { target: "Nous avons mangé du pain et du fromage." }]);
    expect((await openLines(path("cr.en"))).count).toBe(4);
  });

  it("refuses the sides in the wrong order, and swaps them when asked", async () => {
    const files = [dropped("cr.fr"), dropped("cr.en")];
    expect(await problemOf(filePairs(files))).toMatchObject({ choice: { offered: ["cr.fr", "cr.en"] } });
    expect((await all((await filePairs(files, { columns: ["cr.en", "cr.fr"] })).pairs()))[0]).toMatchObject(MUSEUM);
  });

  it("refuses two tables as two sides", async () => {
    await expect(filePairs([dropped("bicleaner4.tsv"), dropped("row-like-header.tsv")])).rejects.toThrow("Two tables");
  });
});

describe("a study's corpus", () => {
  it.each([
    ["learner-first.csv", 5, { clean: "She ate an apple.", noisy: "She ate a apple." }],
    ["windows-1252.csv", 12, { clean: "Zoë’s café is on the corner." }],
    ["minimal-pairs.jsonl", 3, { clean: "A nurse found these keys.", noisy: "A nurse found these key." }],
    ["true-false.txt", 4, { clean: "the sailor waves", noisy: "the sailor wave" }],
  ])("finds the pairs of %s, in a file and in a browser", async (name, count, pair) => {
    const corpus = await study(name);
    expect(corpus.count).toBe(count);
    expect(await all(corpus.entries())).toContainEqual(expect.objectContaining(pair));
    expect(await fileCorpus(dropped(name), { language: "en" })).toMatchObject({
      reading: corpus.reading,
      sha256: corpus.sha256,
    });
  });

  it("asks which of two noisy columns to take, and takes the answer", async () => {
    const { choice } = await problemOf(study("two-noisy-columns.csv"));
    expect(choice).toMatchObject({ roles: ["clean", "noisy"], offered: ["clean", "noisy article", "noisy prep"] });
    expect(choice.firstRows[0]).toEqual(["She ate an apple.", "She ate a apple.", "She ate a apple."]);
    const columns = ["clean", "noisy prep"];
    expect(await study("two-noisy-columns.csv", { columns })).toMatchObject({ count: 12, readWith: { columns } });
  });

  it("says which column it took as clean", async () => {
    expect(readingLine((await study("jfleg-paste.tsv")).reading)).toMatch(
      /^Read jfleg-paste.tsv \(TSV, UTF-8\): 2 pairs, 0 skipped; clean is column 1, noisy is column 2; no header/,
    );
  });

  it.each([
    ["multiged.tsv", "has no corrections"],
    ["segments.sgm", "is SGML"],
  ])("refuses %s with the cause, and with no advice that would lead to nonsense", async (name, cause) => {
    expect(await problemOf(study(name))).toEqual({
      message: expect.stringContaining(cause),
      remedies: [],
      choice: null,
    });
  });

  it("takes an annotator with no line to have changed nothing", async () => {
    const edits = async (annotator) =>
      (await all((await study("silent-annotator.m2", { annotator })).entries())).map((entry) => entry.edits.length);
    expect([await edits(undefined), await edits(1)]).toEqual([
      [1, 0, 1],
      [1, 1, 0],
    ]);
  });

  it("reads learners' text beside its corrections, and refuses a translation in their place", async () => {
    const learners = new File([readFileSync(path("cr.hyp"), "utf8").replace("opens", "open")], "a.src");
    const corpus = await fileCorpus(learners, { corrected: dropped("cr.ref") });
    expect(corpus.readWith).toEqual({ corrected: "cr.ref" });
    expect((await all(corpus.entries()))[0]).toMatchObject({ clean: MUSEUM.source, noisy: "The museum open at nine." });
    await expect(fileCorpus(learners, { corrected: dropped("cr.fr") })).rejects.toThrow("does not correct");
  });
});

describe("the language", () => {
  it.each([
    ["french.txt", "French"],
    ["zh.csv", "Chinese"],
  ])("of %s is refused for an English model, unless the user insists", async (name, language) => {
    const message = `${name} seems to be in ${language}, but the model reads English.`;
    expect(await problemOf(study(name))).toMatchObject({ message, remedies: ["anyLanguage"] });
    await expect(openLines(path(name), undefined, { language: "eng_Latn" })).rejects.toThrow(message);
    await checkLanguages(await study(name, { anyLanguage: true }), { source: "en", target: "de" });
  });

  it("is checked against the model's if none was given", async () => {
    const french = await openCorpus(path("french.txt"));
    await checkLanguages(french, { source: "fr", target: "en" });
    await expect(checkLanguages(french, { source: "en", target: "fr" })).rejects.toThrow("the model reads English");
    const referenced = await withReferences(await openCorpus(path("cr.en")), path("cr.fr"));
    await checkLanguages(referenced, { source: "en", target: "fr" });
    await expect(checkLanguages(referenced, { source: "en", target: "de" })).rejects.toThrow("translates into German");
  });

  it("of a few lines is only counted, and that of one short sentence is not judged", async () => {
    const open = (text) => fileCorpus(new File([text], "a.txt"), { language: "en" });
    const { reading } = await open(`${readFileSync(path("cr.hyp"), "utf8")}${MUSEUM.target}`);
    expect(reading.doubtful).toEqual([{ language: "en", count: 1, checked: 5, firstLine: 5 }]);
    expect((await open(MUSEUM.target)).reading.doubtful).toEqual([]);
  });
});

describe("a teacher's table", () => {
  const ROWS = ["I waited a hour.,I waited an hour.", "She has three dog.,She has three dogs."];
  const open = (lines, options = {}) => fileCorpus(new File([lines.join("\n")], "class.csv"), options);
  const cleanOf = async (opening) => (await all((await opening).entries())).map(({ clean, reason }) => clean ?? reason);
  const CLEAN = ["I waited an hour.", "She has three dogs."];

  it.each([
    "Student,Corrected",
    "Wrong,Fixed",
    "What did you write?,What is the correct sentence?",
    "Sentence,Error free version",
    "Text to be corrected,Text",
  ])("is asked about under the header %s", async (header) => {
    expect(await problemOf(open([header, ...ROWS]))).toMatchObject({ choice: { offered: header.split(",") } });
    expect(await cleanOf(open([header, ...ROWS], { columns: ["2", "1"] }))).toEqual(CLEAN);
  });

  it("may have long names", async () => {
    const header = "Wrong sentence written by the student,Correct sentence given by the teacher";
    expect(await cleanOf(open([header, ...ROWS]))).toEqual(CLEAN);
  });

  it("may have a note of many lines, but a stray quotation mark swallows no rows", async () => {
    const note = ['"Points:', "- one", "- two", "- three", "- good try, well done", '- see me"'].join("\n");
    expect(await cleanOf(open(["Learner,Corrected,Notes", `${ROWS[0]},${note}`, ROWS[1]]))).toEqual(CLEAN);
    const stray = ["Learner,Corrected", `"${ROWS[0]}`, ...Array(6).fill(ROWS[1]), 'It end.",It ends.'];
    expect(await cleanOf(open(stray))).toHaveLength(8);
  });

  it("does not take a remark for a correction", async () => {
    const lines = ["Learner,Corrected", ...ROWS, "We like our new teacher.,OK"];
    expect(await cleanOf(open(lines))).toEqual([...CLEAN, "the two sentences share no word"]);
  });

  it("is found among a workbook's sheets, and keeps rows with a note beside them", async () => {
    expect((await study("roster.xlsx")).reading).toMatchObject({ read: 5, skipped: 0, unit: "pair" });
    expect((await study("ragged.xlsx")).reading).toMatchObject({ read: 8, skipped: 0 });
  });
});

describe("a translation memory", () => {
  it("has one side for a language's regions, and a space for a line break", async () => {
    const unit = (language, text) =>
      `<tu><tuv xml:lang="${language}"><seg>${text}</seg></tuv><tuv xml:lang="fr"><seg>Oui.</seg></tuv></tu>`;
    const units = unit("en-GB", "Go.<ph>&lt;br/&gt;</ph>Sit.") + unit("en-US", "Yes.");
    const corpus = await filePairs([new File([`<tmx version="1.4"><body>${units}</body></tmx>`], "a.tmx")]);
    expect((await all(corpus.pairs())).map(({ source }) => source)).toEqual(["Go. Sit.", "Yes."]);
  });

  it("says which language it lacks", async () => {
    const opening = openLines(path("memory.tmx"), undefined, { language: "de", side: "target" });
    await expect(opening).rejects.toThrow("None of them is German, which the model writes.");
  });
});
