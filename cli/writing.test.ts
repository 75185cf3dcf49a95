import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { tabulate } from "../lib/base/arrays.ts";
import { addPack } from "../lib/model/node/add-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { writeWhole } from "../lib/node/files.ts";
import { scratchFolder, startErrata } from "../testing/cli.ts";
import { tinyFolder } from "../testing/tiny-models.ts";

const home = scratchFolder(afterAll);
const env = { ERRATA_HOME: home };
beforeAll(() => addPack(tinyFolder("tiny-t5"), { models: new ModelFolder(join(home, "models")), id: "tiny" }));

let folder;
beforeEach(() => void (folder = mkdtempSync(join(home, "case-"))));
const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), "utf8");

function write(name, content) {
  writeFileSync(at(name), content);
  return at(name);
}

const lines = (count, line) => tabulate(count, (i) => `${line(i)}\n`).join("");
const english = (i) => `The children of the ${i} schools ate an apple in the garden.`;
const french = (i) => `Les enfants des ${i} écoles ont mangé une pomme dans le jardin.`;
const german = (i) => `Die Kinder der ${i} Schulen haben im Garten einen Apfel gegessen.`;
const pairs = (count) =>
  write(
    "pairs.tsv",
    lines(count, (i) => `${english(i)}\t${french(i)}`),
  );
const TAGGER = ["--tagger", "fixtures/taggers/aligned"];
const TINY = ["--model", "tiny"];
const SHARD = resolve("fixtures/stored/study-v1-shard.json");

/** `"$@"` in the script is the command. */
function shell(script, args, cwd = ".") {
  const command = [process.execPath, resolve("dist/cli/main.js"), ...args];
  return spawnSync("sh", ["-c", script, "sh", ...command], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: 60_000,
  });
}
const run = (args, cwd) => shell('exec "$@"', args, cwd);
const refusal = (message) => ({ status: 1, stderr: expect.stringMatching(message) });

describe("a short write", () => {
  const LIMIT = 'ulimit -f 4; exec "$@"';

  it("keeps the earlier file, and leaves no draft", () => {
    const earlier = readFileSync("fixtures/stored/study-v1.json", "utf8");
    const { status, stderr } = shell(LIMIT, ["merge", SHARD, "--out", write("a.json", earlier)]);
    expect([status, stderr]).toEqual([
      1,
      `error: Cannot write ${at("a.json")}: it would pass the limit on a file's size.\n`,
    ]);
    expect([readdirSync(folder), read("a.json")]).toEqual([["a.json"], earlier]);
  });

  it("ends a stream with where it stopped, and no summary", () => {
    const args = ["diverge", "filter", pairs(300), ...TAGGER, "--threshold", "1"];
    expect(run([...args, "--out", at("whole.tsv")]).status).toBe(0);
    const printed = shell(
      `ulimit -f ${Math.ceil(statSync(at("whole.tsv")).size / 512) - 2}; exec "$@" > ${at("cut.tsv")}`,
      args,
    );
    expect(printed).toMatchObject(refusal(/Stopped after line 256 of pairs.tsv/));
    expect(printed.stderr).toContain("error: Cannot write standard output: it would pass the limit");
    expect(printed.stderr).not.toContain("Kept");

    expect(shell(LIMIT, [...args, "--out", write("old.tsv", "old"), "--force"])).toMatchObject(
      refusal(/Cannot write .*old.tsv/),
    );
    expect(read("old.tsv")).toBe("old");
  });

  it("is not what a reader that leaves early causes", () => {
    const { stdout, stderr } = shell('("$@"; echo status $? >&2) | head -n 1', [
      "diverge",
      "tag",
      pairs(600),
      ...TAGGER,
    ]);
    expect([JSON.parse(stdout).line, stderr]).toEqual([1, expect.stringContaining("status 0")]);
    expect(stderr).not.toMatch(/Stopped|error|Divergent/);
  });

  it.runIf(existsSync("/dev/full"))("fails any command that prints", () => {
    for (const args of [["models"], ["models", "--help"]]) {
      expect(shell('exec "$@" > /dev/full', args)).toMatchObject(
        refusal(/^error: Cannot write standard output: the disk is full/),
      );
    }
  });
});

describe("a file of another kind", () => {
  it.each([
    ["study", "fixtures/corpora/sentences.txt", ...TINY],
    ["causal", "fixtures/stored/study-v1.json", "a.txt", "--reference", "b.txt"],
    ["translate", "--file", "a.txt"],
    ["tagger", "train", "a.conllu", "--test", "b.conllu"],
    ["diverge", "tag", "a.tsv"],
    ["diverge", "filter", "a.tsv"],
    ["diverge", "measure", "a.jsonl"],
    ["diverge", "learn", "parser", "a.conllu", "--test", "b.conllu"],
    ["diverge", "learn", "aligner", "a.tsv"],
    ["diverge", "learn", "wordnet", "dict"],
  ])("is not replaced by %s %s %s", (...args) => {
    const content = '{"version":1,"text":"My only copy."}\n';
    expect(run([...args, "--out", write("mine", content)])).toMatchObject(refusal(/mine exists, and .* add --force/));
    expect(read("mine")).toBe(content);
  });

  it("gives way to --force, as an earlier output does without it, but an input never does", () => {
    const learn = (out, ...flags) => run(["diverge", "learn", "aligner", pairs(3), "--out", out, ...flags]);
    expect(learn(write("mine", "My only copy."), "--force").status).toBe(0);
    expect(learn(at("mine")).status).toBe(0);
    expect(learn(at("pairs.tsv"), "--force")).toMatchObject(refusal(/it is also the input/));
  });

  it("stops every figure from being drawn", () => {
    const draw = (...flags) => run(["figures", "fixtures/stored/study-v1.json", folder, ...flags]);
    draw();
    const names = readdirSync(folder);
    rmSync(at(names[0]));
    write(names.at(-1), '<svg xmlns="http://www.w3.org/2000/svg"/>');
    expect(draw()).toMatchObject(refusal(`${names.at(-1)} exists, and is not a figure`));
    expect(existsSync(at(names[0]))).toBe(false);
    expect([draw("--force").status, draw().status]).toEqual([0, 0]);
  });
});

it("writes through a link, and keeps a file's permissions", async () => {
  writeFileSync(at("private"), "old", { mode: 0o600 });
  symlinkSync("private", at("link"));
  await writeWhole(at("link"), "new");
  expect([readlinkSync(at("link")), read("private"), statSync(at("private")).mode & 0o777]).toEqual([
    "private",
    "new",
    0o600,
  ]);
});

it("keeps the default names of models, variants and targets apart", () => {
  const shard = readFileSync(SHARD, "utf8");
  const merge = (content) => run(["merge", write("shard", content)], folder);
  const stem = JSON.parse(shard).corpus.name.replace(/\.\w+$/, "");
  merge(shard.replace('"id":"t5-small"', '"id":"t5-small~clean"'));
  merge(shard.replace('"target":"de"', '"target":"fr"'));
  merge(shard);
  expect(
    readdirSync(folder)
      .filter((name) => name !== "shard")
      .sort(),
  ).toEqual(["en-fr.study.json", "study.json", "t5-small~clean.study.json"].map((ending) => `${stem}.${ending}`));
  // The first release gave a variant's study this name.
  write(`${stem}.study.json`, read(`${stem}.t5-small~clean.study.json`));
  expect(merge(shard)).toMatchObject(refusal(/is a study of .* by t5-small~clean, en-de. Give --out/));
});

it("does not let a trial replace a longer study under the default name", () => {
  const corpus = write("two.txt", "She ate an apple.\nHe waited for the bus.\n");
  expect(run(["study", corpus], folder).status).toBe(0);
  expect(run(["study", corpus, "--limit", "1"], folder)).toMatchObject(refusal(/is a study of 2 sentences of two.txt/));
});

describe("a stopped command", () => {
  const jobs = () => (existsSync(at("out.unfinished")) ? readdirSync(at("out.unfinished")) : []);
  const savedAt = () =>
    Math.max(
      0,
      ...jobs().map((job) => statSync(at(`out.unfinished/${job}/state`), { throwIfNoEntry: false })?.mtimeMs ?? 0),
    );

  /** Sends the signal once the command has saved. */
  async function stopped(args, signal) {
    const before = savedAt();
    const child = startErrata([...args, "--out", at("out")], { env });
    const ended = Promise.all([once(child, "close"), text(child.stderr), text(child.stdout)]);
    while (savedAt() === before && child.exitCode === null) await setTimeout(5);
    child.kill(signal);
    const [[status], stderr] = await ended;
    return { status: status ?? child.signalCode, stderr };
  }

  function expectToGoOn(args) {
    const last = run([...args, "--out", at("out")]);
    expect(last).toMatchObject({ status: 0, stderr: expect.stringContaining("Going on from") });
    expect(read("out")).toBe(read("whole"));
    return last;
  }

  it("study keeps a finished study, and ends with an unbroken run's bytes", async () => {
    const args = ["study", write("a.txt", lines(400, english)), ...TINY];
    run([...args, "--out", at("whole")]);
    const earlier = readFileSync("fixtures/stored/study-v1.json", "utf8");
    write("out", earlier);
    const { status, stderr } = await stopped(args, "SIGHUP");
    expect([status, read("out")]).toEqual([129, earlier]);
    expect(stderr).toMatch(/out stays as it was.*Wrote \S+partial.study.json\nStopped after [\d,]+ of/s);

    const [job] = jobs();
    const other = await stopped([...args, "--seed", "2"], "SIGKILL");
    expect(other).toEqual({
      status: "SIGKILL",
      stderr: expect.stringContaining(`${job} is unfinished work of another`),
    });
    expect(other.stderr).not.toContain("Going on");
    expectToGoOn(args);
    expect(jobs()).toEqual([expect.not.stringContaining(job)]);
  });

  it("causal goes on after kill -9", async () => {
    const corpus = write("a.txt", lines(100, english));
    run(["study", corpus, ...TINY, "--limit", "1", "--out", at("study")]);
    const args = [
      "causal",
      at("study"),
      corpus,
      "--reference",
      write("b.txt", lines(100, german)),
      "--heads",
      "1",
      "--draws",
      "1",
    ];
    run([...args, "--out", at("whole")]);
    expect((await stopped(args, "SIGKILL")).status).toBe("SIGKILL");
    expectToGoOn(args);
  });

  it.each([
    [
      "translate",
      "SIGINT",
      () => ["translate", "--file", write("a.txt", lines(1100, english)), ...TINY, "--json", "--beams", "1"],
    ],
    ["tag", "SIGKILL", () => ["diverge", "tag", pairs(800), ...TAGGER]],
    ["filter", "SIGHUP", () => ["diverge", "filter", pairs(800), ...TAGGER, "--threshold", "1"]],
  ])("%s goes on after %s, to the bytes and the summary that it prints", async (_, signal, command) => {
    const args = command();
    const whole = shell(`exec "$@" > ${at("whole")}`, args);
    const { stderr } = await stopped(args, signal);
    expect(existsSync(at("out"))).toBe(false);
    if (signal !== "SIGKILL")
      expect(stderr).toMatch(/Stopped (after line \d+|at the start) of .* Run the same command/);
    const summaries = [expectToGoOn(args), whole].map(({ stderr }) => /^(Kept|Divergent).*/m.exec(stderr)?.[0]);
    expect([summaries[0], existsSync(at("out.unfinished"))]).toEqual([summaries[1], false]);
  });

  it("does not go on once the corpus has changed", async () => {
    const args = ["diverge", "tag", pairs(800), ...TAGGER];
    await stopped(args, "SIGKILL");
    write("pairs.tsv", read("pairs.tsv").replace("apple", "olive"));
    expect(run([...args, "--out", at("out")]).stderr).not.toContain("Going on");
    expect(read("out")).toContain("olive");
  });
});
