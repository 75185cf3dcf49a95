import { expect, test } from "vitest";
import { rowsOfKind, searchRows, sortRows } from "./survey-query.ts";

const rows = [
  { line: 1, source: "My sister.", target: "Ma sœur.", score: 0.1, cause: "divergent" },
  {
    line: 2,
    source: "A coffee (hot).",
    target: "Un café.",
    cells: ["r14", "Un café."],
    score: 0.9,
    cause: "divergent",
  },
  { line: 3, source: "It’s so.", target: "It’s so.", score: 0, cause: "copy" },
];
const lines = (found) => found.map(({ line }) => line);

test.each([
  ["soeur", [1]],
  ["CAFE", [2]],
  ["r14", [2]],
  ["it's", [3]],
  ["3", [3]],
  ["(", []],
])("a search for %s finds %j", (search, found) => {
  expect(lines(searchRows(rows, search))).toEqual(found);
});

test("rows sort by the score that they show, and can be narrowed to one reason", () => {
  expect(lines(sortRows(rows, { by: "score", descending: true }))).toEqual([2, 1, 3]);
  expect(["kept", "dropped", "copy"].map((show) => lines(rowsOfKind(rows, show, 0.5)))).toEqual([[1], [2, 3], [3]]);
});
