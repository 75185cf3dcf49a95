import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { errata, scratchFolder } from "../../testing/cli.ts";

const HYPOTHESES = "fixtures/metrics/hypotheses.txt";
const REFERENCES = "fixtures/metrics/references.txt";
const sacrebleu = JSON.parse(readFileSync("fixtures/metrics/sacrebleu.json", "utf8"));
const translations = readFileSync(HYPOTHESES, "utf8");
const ENGLISH = readFileSync("fixtures/faults/cr.hyp", "utf8");
const near = ({ bleu, chrf }: Record<string, number>) => ({ bleu: expect.closeTo(bleu), chrf: expect.closeTo(chrf) });
const score = (input: string, flags: string[] = [], references = REFERENCES) =>
  errata(["score", "--hypotheses", "-", "--references", references, ...flags], { input });

it("prints both scores with their signatures", async () => {
  const { stdout } = await errata(["score", "--hypotheses", HYPOTHESES, "--references", REFERENCES]);
  expect(stdout.split(/\s+/)).toEqual([
    ...["BLEU", sacrebleu.bleu.toFixed(2), sacrebleu.signatures.bleu],
    ...["chrF", sacrebleu.chrf.toFixed(2), sacrebleu.signatures.chrf, ""],
  ]);
});

it("scores every line in its place, blank ones too", async () => {
  expect(JSON.parse((await score(translations, ["--json", "--sentences"])).stdout)).toEqual({
    ...near(sacrebleu),
    lines: 13,
    sentences: sacrebleu.sentences.map(near),
    signatures: sacrebleu.signatures,
  });
});

it("ignores a byte-order mark, CRLF and the last line end", async () => {
  const { stdout } = await score(`\ufeff${translations.trimEnd().replaceAll("\n", "\r\n")}`, ["--json"]);
  expect(JSON.parse(stdout)).toMatchObject(near(sacrebleu));
});

it("reads a stray CR as a space, ignores blank lines at the end, and says what it read", async () => {
  const { stdout, stderr } = await score(`${ENGLISH}\n`, ["--json"], "fixtures/faults/cr.ref");
  expect(JSON.parse(stdout)).toMatchObject({ lines: 4, ...near({ bleu: 100, chrf: 100 }) });
  expect(stderr).toContain("Read cr.ref (text, UTF-8): 4 lines, 0 skipped; 1 carriage return");
});

const empty = join(scratchFolder(afterAll), "empty.txt");
writeFileSync(empty, "");

it.each([
  ["a shorter file", "One line.\n", REFERENCES, "standard input has 1 line, but references.txt has 13 lines"],
  ["an added line", `${translations}More.\n\n`, REFERENCES, "15 lines (1 blank at the end)"],
  ["Chinese", readFileSync("fixtures/faults/zh.hyp", "utf8"), "fixtures/faults/zh.ref", "zh.ref is in Chinese script"],
  [
    "references in another language",
    ENGLISH,
    "fixtures/faults/cr.fr",
    "in French, but the translations are in English",
  ],
  ["empty files", "", empty, "is empty"],
  ["standard input twice", "", "-", "Only one"],
])("refuses %s", async (_, input, references, message) => {
  expect(await score(input, ["--sentences"], references)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
