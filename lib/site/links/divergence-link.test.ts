import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDivergenceLink, writeDivergenceLink } from "./divergence-link.ts";

const STORED = JSON.parse(readFileSync("fixtures/stored/divergence-link-v1.json", "utf8"));

test("opens a link of format 1", () => {
  const view = { corruption: "deletion", targetChanges: [2, 3], source: "She left.", target: "Elle part à midi." };
  expect(readDivergenceLink(STORED)).toMatchObject({ view, problems: [] });
});

test("any pair comes back from its link", () => {
  const text = fc.string({ unit: "grapheme" });
  const view = fc.record({ source: text, target: text, sourceChanges: fc.array(fc.nat(500)) });
  const comesBack = (sent) =>
    expect(readDivergenceLink(writeDivergenceLink(sent))).toMatchObject({ view: { ...sent }, problems: [] });
  fc.assert(
    fc.property(view, (sent) => void comesBack(sent)),
    { seed: 1 },
  );
});

test("says that a link is cut or damaged", () => {
  expect(readDivergenceLink(STORED.slice(0, 78)).problems).toEqual([expect.stringContaining("ends before the French")]);
  expect(readDivergenceLink(STORED.replace("3,4", "0")).problems).toEqual([expect.stringContaining("target-div=0")]);
});
