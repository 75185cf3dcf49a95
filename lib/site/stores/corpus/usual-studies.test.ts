import { expect, it } from "vitest";
import { studiesForVariants, usualStudies } from "./usual-studies.ts";

const study = (id: string, ...variants: string[]) => ({
  id,
  paths: new Map(["base", ...variants].map((variant) => [variant, ""])),
});
const [NEWS, EVERYDAY, MORPHEUS] = ["default", "everyday", "morpheus"].map((name) => `t5-v1.1/en-de.${name}`);
const SITE = [study(NEWS, "clean"), study("t5-v1.1/en-fr.default"), study(EVERYDAY, "mine"), study(MORPHEUS)];

it("ticks the everyday study for a first visit, and the first one for a link", () => {
  expect(usualStudies(SITE, true)).toEqual([EVERYDAY, MORPHEUS]);
  expect(usualStudies(SITE, false)).toEqual([NEWS, MORPHEUS]);
  expect(usualStudies(SITE.slice(1), true)).toEqual(["t5-v1.1/en-fr.default"]);
  expect(usualStudies([], true)).toEqual([]);
});

it("gives up the everyday study only for variants that it lacks and the default study has", () => {
  expect(studiesForVariants([EVERYDAY, MORPHEUS], SITE, { compare: "clean" })).toEqual([NEWS, MORPHEUS]);
  expect(studiesForVariants([EVERYDAY, NEWS], SITE, { variant: "clean" })).toEqual([NEWS]);
  for (const variant of [undefined, "mine", "unstudied"]) {
    expect(studiesForVariants([EVERYDAY], SITE, { variant })).toEqual([EVERYDAY]);
  }
});
