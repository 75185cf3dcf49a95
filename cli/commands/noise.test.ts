import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { tabulate } from "../../lib/base/arrays.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";

const folder = scratchFolder(afterAll);
const english = tabulate(200, (n) => (n % 10 === 0 ? `Run ${n}!` : `🙂 The ${n} dogs sleep in the garden.`));
const german = tabulate(200, (n) => `Satz ${n}.`);
const linesOf = (...path) =>
  readFileSync(join(folder, ...path), "utf8")
    .trimEnd()
    .split("\n");

function write(name, lines, end = "\n") {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), lines.join(end) + end);
  return join(folder, name);
}

const files = [write("en/de/train/segments.en", english), write("en/de/train/segments.de", german)];
const noise = (out, ...args) => errata(["noise", ...args, "--out", join(folder, out)]);

it("splits a corpus, places its errors, and gives the same for every layout", async () => {
  const table = write("pairs.tsv", ["source\ttarget", ...english.map((text, n) => `${text}\t${german[n]}`)], "\r\n");
  const results = await Promise.all([
    noise("lines", ...files),
    noise("table", table),
    noise("europarl", join(folder, "en/de")),
    noise("seeded", ...files, "--seed", "2", "--no-split"),
  ]);
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  for (const name of readdirSync(join(folder, "lines")).filter((file) => file.endsWith(".txt"))) {
    for (const other of ["table", "europarl"]) expect(linesOf(other, name)).toEqual(linesOf("lines", name));
  }

  const [finetune, probe] = ["finetune", "probe"].map((part) => linesOf("lines", `${part}.clean.txt`));
  expect([...finetune, ...probe].sort()).toEqual(english.toSorted());
  expect(Math.abs(probe.length / 200 - 0.3)).toBeLessThan(0.1);
  const [noisy, references] = ["prep", "reference"].map((side) => linesOf("lines", `finetune.${side}.txt`));
  linesOf("lines", "finetune.prep.errors.jsonl").forEach((json, index) => {
    const { line, errors } = JSON.parse(json);
    expect([finetune[index], references[index]]).toEqual([english[line - 1], german[line - 1]]);
    expect(errors).toHaveLength(finetune[index].startsWith("Run") ? 0 : 1);
    const points = [...noisy[index]];
    for (const { start, end, original, replacement } of errors) {
      expect(points.splice(start, end - start, original).join("")).toBe(replacement);
      expect(replacement).not.toBe(original);
    }
    expect(points.join("")).toBe(finetune[index]);
  });
  expect(linesOf("seeded", "train.prep.txt")).not.toEqual(expect.arrayContaining(noisy));
});

it("refuses misaligned files and a folder in use", async () => {
  const [short, used] = await Promise.all([
    noise("short", files[0], write("short.de", german.slice(1))),
    noise("en", ...files),
  ]);
  expect(short.stderr).toContain("segments.en has 200 lines, but short.de has 199 lines");
  expect(existsSync(join(folder, "short"))).toBe(false);
  expect(used).toMatchObject({ status: 1, stderr: expect.stringContaining("is in use") });
});
