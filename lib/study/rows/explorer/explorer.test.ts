import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { NO_SELECTION } from "../../../site/links/corpus-link.ts";
import { showStudy } from "../../shown.ts";
import { parseStudy } from "../../study-file.ts";
import { Explorer } from "./explorer.ts";
import { followedCharts } from "./figures.ts";
import { explorerFile, explorerLine, readExplorerFile } from "./file.ts";
import { excerptOf } from "./listed-row.ts";

const study = parseStudy(JSON.parse(readFileSync("fixtures/stored/explorer-v1/study.json", "utf8")));
const bytes = readFileSync("fixtures/stored/explorer-v1/study.explorer.jsonl.gz");
const read = (content, of = study) => readExplorerFile(new Blob([content]), of);
const rows = await read(bytes);
const explorer = new Explorer(study, rows);

const question = (change) => ({ ...NO_SELECTION, group: "prep", published: false, ...change });
const listed = (change) => explorer.rows(question(change), 0, Infinity);
const preps = rows.filter(({ type }) => type === "prep");

describe("the file", () => {
  it("of version 1 opens, also if the host has unpacked it", async () => {
    expect(rows[0]).toMatchObject({ line: 2, noisy: "She ate a apple.", type: "article", sure: true });
    expect(await read(gunzipSync(bytes))).toEqual(rows);
  });

  it("is refused if it is cut, newer, or of another run", async () => {
    await expect(read(bytes.subarray(0, -40))).rejects.toThrow("damaged or cut short");
    await expect(read('{"version":2}\n')).rejects.toThrow("Update Errata");
    await expect(read(await explorerFile(rows.slice(1).map(explorerLine)))).rejects.toThrow("of another run");
    const other = structuredClone(study);
    other.results.prep.distance.meanWord[6] += 0.001;
    await expect(read(bytes, other)).rejects.toThrow("of another run");
  });

  it("keeps a score that is just over the threshold over it", () => {
    const { calibrated } = JSON.parse(explorerLine({ ...rows[0], calibrated: [0.50001, 0.5, 0.49999] }));
    expect(calibrated.map((score) => score > 0.5)).toEqual([true, false, false]);
  });
});

describe("a filter", () => {
  const [first] = preps;
  const head = first.standardised.robustnessHeads[2];
  const [column] = first.standardised.explored.attended[0];
  it.each([
    [{ search: "DEPENDS OF" }, (row) => row.noisy.includes("depends of")],
    [{ replacement: first.replacement }, (row) => row.replacement === first.replacement],
    [{ certainty: "possible" }, (row) => !row.sure],
    [{ subwords: 2 }, (row) => row.noisySubwords === 2],
    [{ head: { layer: 3, head } }, (row) => row.standardised.robustnessHeads[2] === head],
    [{ head: { layer: 3, head }, published: true }, (row) => row.published.robustnessHeads[2] === head],
    [{ attention: { layer: 1, column } }, (row) => row.standardised.explored.attended[0].includes(column)],
    [{ last: [0, 0.5] }, (row) => row.standardised.distance[6] <= 0.5],
    [{ control: [0, 1] }, (row) => row.standardised.control !== null],
    [{ damage: [1, 100], last: [0.3, 1] }, (row) => row.damage.error >= 1 && row.standardised.distance[6] >= 0.3],
  ])("%j keeps its rows and no others", (filter, passes) => {
    const lines = rows.filter(passes).map(({ line }) => line);
    expect(lines.length > 0 && lines.length < rows.length).toBe(true);
    expect(listed({ ...filter, allTypes: true }).map(({ line }) => line)).toEqual(lines);
  });

  it("by type knows the corpus's own types", () => {
    expect(listed({ group: "R:PREP" }).map(({ noisy }) => noisy)).toEqual(["Everything depends of the weather."]);
  });

  it("narrows every count and chart but its own", () => {
    const { count, total, counts, replacements, heads } = explorer.answer(question({ replacement: first.replacement }));
    expect([count, total, heads.n]).toEqual([2, preps.length, 2]);
    expect(counts.replacement.size).toBe(preps.length - 1);
    expect(replacements).toHaveLength(preps.length - 1);
  });

  it("is said to narrow the charts that it narrows, and no others", () => {
    const overlay = { studies: [showStudy(study, false)], paper: [], group: "prep" };
    const answer = explorer.answer(question({ search: "depends" }));
    const charts = followedCharts(overlay, answer, { probe: "f1", distance: "word", measure: "influence" });
    const following = Object.keys(charts).filter((name) => charts[name].figure);
    expect(following).toEqual(["distance", "replacements", "agreement"]);
    for (const [name, { note }] of Object.entries(charts))
      expect(note).toMatch(following.includes(name) ? /^Follows the selection: 1 of/ : /^Does not follow/);
    expect(charts.distance.figure.series[0].values).toEqual(first.standardised.distance);
    expect(charts.distance.figure.context).toContain("Selection: “depends”, N = 1");
  });
});

it.each([false, true])("sorts, with rows that lack the value last (descending: %s)", (descending) => {
  const ends = listed({ allTypes: true, sort: { by: "control", descending } }).map(({ control }) => control?.at(-1));
  expect(ends.at(-1)).toBeUndefined();
  expect(ends).toEqual(ends.toSorted((a, b) => (descending ? b - a : a - b)));
});

it("downloads the selection with its rows' own numbers, and keeps a formula as text", async () => {
  const { data } = Papa.parse(await explorer.csv(question({ search: "=" })).text(), {
    header: true,
    skipEmptyLines: true,
  });
  const index = rows.findIndex(({ clean }) => clean.startsWith("="));
  expect(data).toMatchObject([{ row: String(index), clean: `'${rows[index].clean}` }]);
});

it.each([
  ["replaced", "She ate a apple.", 2, "a", "She ate [a] apple."],
  ["missing", "She ate apple.", 2, "", "She ate []apple."],
  ["extra", "We went to the home.", 4, "to the", "We went [to the] home."],
  ["extra", "We went home to", 2, "to", "We went home [to]"],
  ["moved", "We at home stayed.", 2, "at home", "We [at home] stayed."],
  ["replaced", "1 2 3 4 5 6 7 8 9 10 11 a apple", 11, "a", "… 5 6 7 8 9 10 11 [a] apple"],
])("marks a %s word in “%s”", (kind, noisy, word, noisyText, expected) => {
  const { before, wrong, after } = excerptOf({ kind, noisy, word, noisyText });
  expect(`${before}[${wrong}]${after}`).toBe(expected);
});
