import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const SENTENCES = readFileSync("public/corpora/everyday.txt", "utf8").trim().split("\n");
const FITTED_ON = ["lib/text/english/ordinary-text.ts", "lib/probes/short-english.ts", "lib/probes/spoken-english.ts"];

it("has no sentence twice, and none that probes or word statistics were fitted on", () => {
  const fitted = FITTED_ON.map((path) => readFileSync(path, "utf8")).join("\n");
  expect(new Set(SENTENCES).size).toBe(SENTENCES.length);
  expect(SENTENCES.filter((sentence) => fitted.includes(sentence))).toEqual([]);
});
