import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { errata, scratchFolder } from "../../../testing/cli.ts";

const home = scratchFolder(afterAll);
const diverge = (...args) => errata(["diverge", ...args], { env: { ERRATA_HOME: home } });
const TAGGER = ["--tagger", "fixtures/taggers/aligned-adapted"];

function file(name, lines) {
  writeFileSync(join(home, name), lines.map((line) => `${line}\r\n`).join(""));
  return join(home, name);
}

const ROWS = [
  "She ate an apple in the garden.\tElle a mangé une pomme.",
  "Nothing stands beside this.\t",
  `${"word ".repeat(200)}\tUn mot.`,
  "The children don't play at school, said Zoe.\tLes enfants jouent avec leurs amis à l'école .",
];
const pairs = file("pairs.tsv", ROWS);

test("tag keeps every pair's place, and filter keeps what it calls equivalent", async () => {
  const { stdout, stderr } = await diverge("tag", pairs, ...TAGGER);
  const records = stdout.trimEnd().split("\n").map(JSON.parse);
  expect(records.map(({ line, divergent, score }) => [line, divergent, score === null])).toEqual([
    [1, true, false],
    [2, true, true],
    [3, true, true],
    [4, false, false],
  ]);
  expect(records[0].target).toMatchObject({ words: ["Elle", "a", "mangé", "une", "pomme", "."], tags: { length: 6 } });
  expect(stderr).toMatch(/line 2: the target is empty.\n.*line 3: the source has \d+ tokens, and the limit is 94/);
  expect((await diverge("filter", pairs, ...TAGGER)).stdout).toBe(`${ROWS[3]}\n`);
});

test("filter by similarity names its encoder, needs a threshold for one that it does not know, and drops a copy", async () => {
  const files = [
    file("a.en", ["The train left.", "The train left."]),
    file("a.fr", ["Le train\tpart.", "The train left."]),
  ];
  const args = ["filter", ...files, "--by", "similarity", "--encoder", "fixtures/encoders/bert"];
  expect(await diverge(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining("give --threshold") });
  expect(await diverge(...args, "--threshold", "0.1")).toMatchObject({
    stdout: "The train left.\tLe train part.\n",
    stderr: expect.stringMatching(/Kept 1 of 2 pairs: those whose cosine is at least 0.1, by fixtures.*1 copied/s),
  });
  expect((await diverge(...args, "--threshold", "0.9999")).stdout).toBe("");
});

test("misaligned files are refused before any model is needed", async () => {
  expect(await diverge("tag", file("b.en", ["One.", "Two."]), file("b.fr", ["Un."]))).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("b.en has 2 lines, but b.fr has 1 line."),
  });
});
