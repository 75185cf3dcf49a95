import { beforeAll, describe, expect, it } from "vitest";
import reference from "../../fixtures/t5-small.study.json";
import { largestDifference } from "../../testing/numbers.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { openSetup } from "../sentence/node/open.ts";
import { runStudy } from "./run.ts";

// PyTorch measured these very pairs. Many of their nouns are several subwords in one number and not in the other.
let result;
beforeAll(async () => {
  const setup = await openSetup({ precision: "fp32", probes: false });
  result = (await runStudy(setup, await openCorpus("fixtures/corpora/noun-number.tsv"))).results.nounnum;
});

describe.each(["published", "standardised"])("a study of noun number, %s", (form) => {
  const measures = () => (form === "published" ? result : result.standardised);

  it.each(["published", "textbook", "meanWord"])("has PyTorch's %s distance", (name) => {
    expect(result.n).toBe(60);
    expect(largestDifference(measures().distance[name], reference[form][name])).toBeLessThan(1e-4);
  });

  it("has PyTorch's gains and agreement", () => {
    expect(largestDifference(measures().heads.gain, reference[form].gain)).toBeLessThan(1e-4);
    // An exact tie between two heads may fall either way, for one word.
    expect(largestDifference(measures().agreement, reference[form].agreement)).toBeLessThan(1.1 / 60);
  });
});
