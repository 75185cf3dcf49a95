import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { errata, scratchFolder } from "../../../testing/cli.ts";

const home = scratchFolder(afterAll);
const at = (name) => join(home, name);
const read = (name) => readFileSync(at(name), "utf8");
const TAGGER = ["--tagger", "fixtures/taggers/aligned"];
const diverge = (...args) => errata(["diverge", ...args, ...TAGGER], { env: { ERRATA_HOME: home } });

function file(name, lines) {
  writeFileSync(at(name), lines.map((line) => `${line}\n`).join(""));
  return at(name);
}

test("filter writes a table's rows as they came, and the rest with line, score and reason", async () => {
  const kept = [
    "id,fr,note,en",
    '1,"Elle a dit : ""oui"", puis non.",a,"She said ""yes"", then no."',
    '4,"Il pleut\nfort.",,It rains hard.',
  ];
  const rows = [kept[0], kept[1], "2,The train left at noon.,b,The train left at noon.", "3,,c,Alone.", kept[2]];
  const { stdout, stderr } = await diverge(
    "filter",
    file("a.csv", rows),
    "--threshold",
    "1",
    "--dropped",
    at("a.dropped"),
  );
  expect(stdout).toBe(`${kept.join("\n")}\n`);
  expect(read("a.dropped").split("\n")).toEqual([
    "line\tscore\treason\tid\tfr\tnote\ten",
    expect.stringMatching(/^3\t0\.\d{4}\tcopy\t2\tThe train left at noon.\tb\tThe train left at noon.$/),
    "4\t\tunusable\t3\t\tc\tAlone.",
    "",
  ]);
  expect(stderr).toMatch(/Kept 2 of 4 pairs.*\nDropped 1 copied and 1 unusable/);
});

test("filter keeps JSON Lines as they are, and gives two files for two", async () => {
  const line = '{"id": 7, "translation": {"en": "It rains.", "fr": "Il pleut."}}';
  expect((await diverge("filter", file("b.jsonl", [line]), "--threshold", "1")).stdout).toBe(`${line}\n`);
  const sides = [file("b.en", ["It\trains. ", "Alone.", "Yes."]), file("b.fr", ["Il pleut.", "", "Oui."])];
  await diverge("filter", ...sides, "--threshold", "1", "--out", `${at("kept.en")},${at("kept.fr")}`);
  expect([read("kept.en"), read("kept.fr")]).toEqual(["It\trains. \nYes.\n", "Il pleut.\nOui.\n"]);
  const swapped = ["--columns", "2,1", "--threshold", "1", "--out", `${at("o.fr")},${at("o.en")}`];
  await diverge("filter", ...sides.toReversed(), ...swapped);
  expect([read("o.en"), read("o.fr")]).toEqual([read("kept.en"), read("kept.fr")]);
});

test("a line break in a cell leaves two files in step, and a dropped row keeps a long id", async () => {
  const table = file("d.csv", ["en,fr", 'It rains.,"Il\npleut."', "Yes.,Oui."]);
  await diverge("filter", table, "--threshold", "1", "--out", `${at("d.en")},${at("d.fr")}`);
  expect(read("d.fr")).toBe("Il pleut.\nOui.\n");
  const copy = file("d.jsonl", ['{"id": 12345678901234567904, "en": "Yes.", "fr": "Yes."}']);
  await diverge("filter", copy, "--dropped", at("d.dropped"));
  expect(read("d.dropped")).toContain("copy\t12345678901234567904\t");
});

test("stored scores follow --any-language as a run does", async () => {
  const pairs = file("e.tsv", ["en\tfr", "It was built in 1952.\tIl a été construit en 1987."]);
  const stored = ["--scores", file("e.jsonl", [(await diverge("tag", pairs)).stdout]), "--threshold", "1"];
  const keptWith = async (...flags) => (await errata(["diverge", "filter", pairs, ...stored, ...flags])).stdout;
  expect([await keptWith(), await keptWith("--any-language")]).toEqual(["en\tfr\n", read("e.tsv")]);
});

const WORDS = ["train", "school", "garden", "house", "river", "table", "bank"];
const many = file("many.tsv", [
  "en\tfr",
  ...Array.from(
    { length: 600 },
    (_, i) => `The ${WORDS[i % 7]} is at the ${WORDS[(i * i) % 5]}.\tLe ${WORDS[i % 3]} est ici, ${i} fois.`,
  ),
]);

test("shards join into one run's output, and stored scores filter as the model does", async () => {
  const tags = (await diverge("tag", many)).stdout;
  writeFileSync(at("tags.jsonl"), tags);
  const scores = tags
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).score);
  const threshold = ["--threshold", String(scores.toSorted()[300])];
  const whole = await diverge("filter", many, ...threshold, "--dropped", at("whole"));
  expect(whole.stdout.split("\n").length - 2).toBe(scores.filter((score) => score <= Number(threshold[1])).length);

  const [tagged, filtered] = [[], []];
  for (const shard of ["1/2", "2/2"]) {
    tagged.push((await diverge("tag", many, "--shard", shard)).stdout);
    const { stdout } = await diverge("filter", many, ...threshold, "--shard", shard, "--dropped", at("part"));
    filtered.push([stdout, read("part")]);
  }
  expect(tagged.map((text) => text.split("\n").length - 1)).toEqual([512, 88]);
  expect(tagged.join("")).toBe(tags);
  expect([0, 1].map((output) => filtered[0][output] + filtered[1][output])).toEqual([whole.stdout, read("whole")]);

  const stored = ["--scores", at("tags.jsonl")];
  const again = await errata(["diverge", "filter", many, ...stored, ...threshold, "--dropped", at("again")], {
    env: { ERRATA_HOME: at("no-models") },
  });
  expect([again.stdout, read("again")]).toEqual([whole.stdout, read("whole")]);
  expect(() => read("no-models/models")).toThrow("ENOENT");
  expect((await diverge("filter", many, ...stored)).stdout).toBe((await diverge("filter", many)).stdout);
  for (const [index, shard] of ["1/2", "2/2"].entries()) {
    expect((await diverge("filter", many, ...stored, ...threshold, "--shard", shard)).stdout).toBe(filtered[index][0]);
  }
  const firstFive = await diverge("filter", many, ...stored, "--threshold", "1", "--limit", "5");
  expect(firstFive.stdout).toBe(read("many.tsv").split("\n", 6).join("\n") + "\n");
  expect(await diverge("filter", file("few.tsv", read("many.tsv").split("\n", 6)), ...stored)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("tags.jsonl, line 6 has no pair"),
  });
});

test("scores of an earlier release need a threshold, and their copies still go", async () => {
  const side = (text) => ({ text, words: [text], tags: ["EQ"], scores: [0.1] });
  const pairs = [
    ["Yes", "Oui"],
    ["Hello", "Hello"],
  ];
  const lines = pairs.map(([source, target], index) =>
    JSON.stringify({ line: index + 1, divergent: false, score: 0.2, source: side(source), target: side(target) }),
  );
  const args = [
    "filter",
    file("c.en", ["Yes", "Hello"]),
    file("c.fr", ["Oui", "Hello"]),
    "--scores",
    file("old.jsonl", lines),
  ];
  expect((await diverge(...args)).stderr).toContain("Give --threshold or --strict");
  expect((await diverge(...args, "--strict")).stdout).toBe("Yes\tOui\n");
});

test.each([
  [["--out", "a,a"], "a file of its own"],
  [["--out", "a.tsv.gz"], "plain text"],
  [["--out", "a.csv"], "would not be CSV"],
  [["--dropped", many], "it is also the input"],
  [["--strict", "--threshold", "0.7"], "cannot be used with"],
])("filter refuses %j", async (flags, message) => {
  expect(await diverge("filter", many, ...flags)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
