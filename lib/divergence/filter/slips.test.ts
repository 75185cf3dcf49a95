import { expect, test } from "vitest";
import { findSlips } from "./slips.ts";

const VERDICTS = {
  ".": { score: 0.1, cause: "divergent" },
  d: { score: 0.95, cause: "divergent" },
  u: { score: 1, cause: "unrelated" },
};
const slipsOf = (marks) =>
  findSlips(
    [...marks].map((mark, index) => ({ ...VERDICTS[mark], line: index + 1 })),
    0.9,
  );

test.each([
  ["..uuuu.uuduuud..", [[3, 13]]],
  [
    "uuuuuuuu...uuuuuuuu",
    [
      [1, 8],
      [12, 19],
    ],
  ],
  ["uuuuuuu....", []],
  ["u..u..u..u..u..u..u..u..u", []],
  ["dddddddddddd", []],
])("%s slips at %j", (marks, slips) => expect(slipsOf(marks)).toEqual(slips));
