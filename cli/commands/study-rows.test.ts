import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, it } from "vitest";
import { mean, tabulate } from "../../lib/base/arrays.ts";
import { corpusOfRows } from "../../lib/corpus/corpus.ts";
import { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import { openSpool, spoolHeader } from "../../lib/study/rows/node/spool.ts";
import { sumStudy } from "../../lib/study/run.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";
import { openTinySetup } from "../../testing/stand-ins.ts";
import { RowDraft } from "../shared/row-draft.ts";

const folder = scratchFolder(afterAll);
const at = (name) => join(folder, name);
const SENTENCES = tabulate(100, (i) => `The ${"old ".repeat(i % 4)}cat of room ${i} saw a dog.`);
let setup;
beforeAll(async () => {
  setup = await openTinySetup(folder);
  writeFileSync(at("corpus.txt"), SENTENCES.join("\n"));
});

const run = (...args) => errata(args, { cwd: folder, env: { ERRATA_HOME: folder } });
const study = (...args) => run("study", "corpus.txt", "--model", "tiny-t5", ...args);
const outputs = (name) => [
  "--out",
  `${name}.json`,
  "--rows",
  `${name}.parquet`,
  "--head-rows",
  `${name}.csv`,
  "--states",
  `${name}.safetensors`,
];
const readCsv = (name) =>
  Papa.parse(readFileSync(at(name), "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

async function all(rows) {
  const list = [];
  for await (const row of rows) list.push(row);
  return list;
}

it("merges shards to the bytes of one run, which it can replace, and names what a shard lacks", async () => {
  expect((await study(...outputs("whole"))).status).toBe(0);
  const kinds = ["parquet", "csv", "safetensors"];
  const expected = kinds.map((kind) => readFileSync(at(`whole.${kind}`)));
  for (const index of [1, 2]) await study("--shard", `${index}/2`, ...outputs(index));
  const { status, stderr } = await run("merge", "2.json", "1.json", ...outputs("whole"));
  expect(status, stderr).toBe(0);
  kinds.forEach((kind, index) => expect(readFileSync(at(`whole.${kind}`)).equals(expected[index]), kind).toBe(true));

  const refusal = async () => (await run("merge", "1.json", "2.json", ...outputs("refused"))).stderr;
  truncateSync(at("1.json.rows"), 5000);
  expect(await refusal()).toContain("1.json.rows is damaged");
  await study("--shard", "1/2", "--out", "1.json", "--rows", "1.jsonl");
  expect(await refusal()).toContain("1.json was run without --head-rows");
  await study("--shard", "1/2", "--out", "1.json");
  expect(await refusal()).toContain("1.json kept no rows");
  expect(existsSync(at("refused.json"))).toBe(false);
});

it("repeats no row and loses none over stops, and over a kill that left rows after the last save", async () => {
  const corpus = await corpusOfRows(SENTENCES);
  async function attempt(name, reports = Infinity) {
    const draft = new RowDraft(new UnfinishedWork(at(name)), spoolHeader({}));
    const controller = new AbortController();
    const onProgress = () => --reports === 0 && controller.abort();
    const { study } = await sumStudy(
      setup,
      corpus,
      {},
      { work: draft, onRows: draft.add, signal: controller.signal, onProgress },
    );
    return { partial: study.partial, draft, rows: await all((await draft.open()).rows()) };
  }
  const stopped = await attempt("stopped", 6);
  expect(stopped.partial && stopped.rows.length > 0).toBe(true);
  await stopped.draft.add([...stopped.rows, ...tabulate(900, () => stopped.rows[0])]);
  await stopped.draft.open();
  expect((await attempt("stopped", 12)).partial).toBe(true);
  expect((await attempt("stopped")).rows).toEqual((await attempt("unbroken")).rows);
});

it("has the probes' scores, the damage and the translations, and keeps a formula as text", async () => {
  writeFileSync(
    at("pairs.tsv"),
    "clean\tnoisy\ttype\n-Two dogs bark.\t-Two dog bark.\tNn\nWe saw a cat.\tWe saw cat.\tArtOrDet\n",
  );
  writeFileSync(at("pairs.de"), "Zwei Hunde bellen.\nWir sahen eine Katze.\n");
  const args = [
    "study",
    "pairs.tsv",
    "--reference",
    "pairs.de",
    "--trace",
    "--out",
    "pairs.json",
    "--rows",
    "pairs.csv",
    "--head-rows",
    "heads.csv",
  ];
  const { status, stderr } = await errata(args, { cwd: folder });
  expect(status, stderr).toBe(0);
  const [[noun, missing], { results }] = [readCsv("pairs.csv"), JSON.parse(readFileSync(at("pairs.json"), "utf8"))];
  expect(noun).toMatchObject({
    line: 2,
    clean: "'-Two dogs bark.",
    type: "nounnum",
    corpus_type: "Nn",
    clean_word: "dogs",
    noisy_word: "dog",
    tag: "NOUN",
  });
  expect(noun.damage).toBeCloseTo(results.nounnum.traced.damage.value, 4);
  expect(tabulate(7, (state) => Number(noun[`calibrated_${state}`] > 0.5))).toEqual(results.nounnum.calibrated.recall);
  expect(missing).toMatchObject({
    type: "missing",
    clean_word: "a",
    noisy_word: null,
    replacement: "without “a”",
    control_word: expect.any(String),
    probe_3: expect.any(Number),
    clean_translation: "Wir sahen eine Katze.",
  });
  const protection = readCsv("heads.csv")
    .filter(({ row }) => row === 0)
    .map((head) => head.protection);
  expect(mean(protection)).toBeCloseTo(
    mean(results.nounnum.traced.protection.flatMap((parts) => parts.slice(0, 8).map(({ value }) => value))),
    4,
  );
});

it.each([
  [["--rows", "rows.xlsx"], "End its name with one of .csv, .jsonl, .parquet"],
  [["--rows", "a.csv", "--head-rows", "./a.csv"], "named for two outputs"],
  [["--rows", "mine.csv"], "mine.csv exists, and is not an earlier table of error words"],
  [["--states", "corpus.txt", "--force"], "it is also the input"],
])("refuses %j before any work", async (flags, message) => {
  writeFileSync(at("mine.csv"), "clean,noisy\nA,B\n");
  const { stderr } = await study("--out", "never.json", ...flags);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("Studying");
});

it("opens a shard's stored rows of version 1", async () => {
  const spool = await openSpool("fixtures/stored/shard-v1.rows");
  const [row] = await all(spool.rows());
  expect([spool.heads, row.noisy, row.states.noisy.length]).toEqual([
    true,
    "She ate a apple.",
    spool.statistics.means.data.length,
  ]);
});
