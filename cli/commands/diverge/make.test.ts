import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { errata, scratchFolder } from "../../../testing/cli.ts";

const folder = scratchFolder(afterAll);
const parse = (lines: string) =>
  lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("every pair keeps its place, and what was not corrupted is counted", async () => {
  const stored = parse(readFileSync("fixtures/stored/synthetic-v1.jsonl", "utf8"));
  const input = stored.map((pair) => `${(pair.original ?? pair.source).text}\t${pair.target.text}\n`).join("");
  const { stdout, stderr } = await errata(["diverge", "make", "-", "--type", "deletion"], { input });
  const outline = (pair: Record<string, object>) => [pair.line, pair.type, Object.keys(pair), Object.keys(pair.target)];
  expect(parse(stdout).map(outline)).toEqual(stored.map(outline));
  expect(stderr).toContain("line 3: the target is empty");
  expect(stderr).toContain("Corrupted 2 of 4 pairs (50.0%)");
  expect(stderr).toContain("1 drawn pair left unchanged: no subtree");
});

test("a treebank gives the trees, and must have a sentence for each line", async () => {
  const words = "The children bought a car in the city and left".split(" ");
  // A parser would find "in the city" too, whose words have no subtree here.
  const heads = [3, 3, 0, 3, 3, 3, 3, 3, 10, 3];
  const treebank = join(folder, "trees.txt");
  writeFileSync(treebank, words.map((word, i) => `${i + 1}\t${word}\t_\t_\t_\t_\t${heads[i]}\t_\t_\t_\n`).join(""));
  const input = "Les enfants ont acheté une voiture dans la ville et sont partis\n";
  const make = (input: string) => errata(["diverge", "make", treebank, "-", "--type", "deletion"], { input });
  expect(parse((await make(input)).stdout)[0].source.text).toBe("The children bought a car in the city");
  expect(await make(input + input)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("trees.txt has 1 line, but standard input has 2 lines"),
  });
});

test("swapped sides are refused", async () => {
  const input = "Le chat dort dans le jardin de la maison.\tThe cat sleeps in the garden of the house.\n".repeat(5);
  const { status, stderr } = await errata(["diverge", "make", "-"], { input });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Give the English side first")]);
});
