import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import { errata, scratchFolder } from "../../testing/cli.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";

const folder = scratchFolder(afterAll);
const run = (...args) => errata(args, { env: { ERRATA_HOME: folder } });
const [causal, masked, rows] = ["causal.json.gz", "masked.json", "rows.csv"].map((name) => join(folder, name));

let reports;
beforeAll(async () => {
  for (const name of ["tiny-gpt2", "tiny-roberta"]) await run("add", tinyFolder(name), "--no-probes");
  const study = (...flags) => run("study", "everyday", "--limit", "16", ...flags);
  reports = [
    await study("--model", "tiny-gpt2", "--damage", "--rows", rows, "--out", causal),
    await study("--model", "tiny-roberta", "--out", masked),
  ];
});

it("reports a causal model's minimal pairs, in a study that may be gzipped", () => {
  const { minimalPairs } = JSON.parse(String(gunzipSync(readFileSync(causal))));
  expect(reports[0].stdout).toContain(`less surprising in ${(100 * minimalPairs.all.passed.value).toFixed(1)}% of`);
  expect(readFileSync(rows, "utf8")).toContain(
    "damage,control_damage,clean_surprisal,noisy_surprisal,control_surprisal",
  );
  expect(reports[0].stdout).toMatch(/clean beats error +clean beats control +control beats error/);
  for (const { stdout } of reports) expect(stdout).toContain("(int8), English, no probes");
});

it("names only the special tokens that each kind of model has", () => {
  expect(reports[0].stdout).toMatch(/; itself [\d.]+, start [\d.]+\n/);
  expect(reports[1].stdout).toMatch(/; itself [\d.]+, start [\d.]+, end [\d.]+\n/);
});

it("refuses the damage of a model with no output", async () => {
  const { status, stderr } = await run("study", "everyday", "--model", "tiny-roberta", "--damage", "--out", masked);
  expect([status, stderr]).toEqual([1, expect.stringContaining("no damage to measure")]);
});

it("compares two models as text, as JSON and in figures", async () => {
  const figures = join(folder, "figures");
  const { pairs, depths } = JSON.parse((await run("compare", causal, masked, "--json", "--figures", figures)).stdout);
  expect(pairs[0].differences[0].distance.difference.points).toHaveLength(depths.length);
  const { stdout } = await run("compare", causal, masked);
  for (const part of [pairs[0].reading, "The differences are paired"]) expect(stdout).toContain(part);
  expect(readdirSync(figures)).toEqual(
    expect.arrayContaining(["tiny-roberta.models-overview.svg", "all.models-beyond.svg"]),
  );
  for (const name of readdirSync(figures))
    expect(readFileSync(join(figures, name), "utf8")).not.toMatch(/NaN|undefined/);
});
