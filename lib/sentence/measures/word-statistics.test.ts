import { readFileSync } from "node:fs";
import { beforeAll, expect, it, vi } from "vitest";
import { largestDifference } from "../../../testing/numbers.ts";
import { SentenceAnalyzer } from "../analyzer.ts";
import { openSetup } from "../node/open.ts";
import { measureStatistics } from "./word-statistics.ts";

const shipped = JSON.parse(readFileSync("public/statistics/t5-small/en-de.int8.json", "utf8"));
// The shipped statistics are those of the page's arithmetic, which is the same on every processor.
vi.stubEnv("ERRATA_MATCH", "wasm");

const pair = { clean: "It depends on you.", noisy: "It depends of you.", controlled: null };

let setup;
beforeAll(async () => {
  setup = await openSetup({ probes: false });
});

/** Statistics are remembered for each loaded model, so each call takes a copy of it. */
async function distanceWith(statistics) {
  const analyzer = new SentenceAnalyzer({ ...setup, model: { ...setup.model }, statistics });
  return (await analyzer.analyze(pair)).errors[0].standardised.distance;
}

it("ships the statistics that the ordinary text gives", async () => {
  const { means, deviations, ...rest } = await measureStatistics(setup);
  expect(shipped).toMatchObject(rest);
  const inDeviations = (states) =>
    states.map((values, state) => values.map((value, i) => value / deviations[state][i]));
  expect(largestDifference(inDeviations(shipped.means), inDeviations(means))).toBeLessThan(1e-3);
  expect(largestDifference(inDeviations(shipped.deviations), inDeviations(deviations))).toBeLessThan(1e-3);
});

it("uses kept statistics, and measures them again if they are of other weights, even with nowhere to keep them", async () => {
  const write = vi.fn(() => Promise.reject(new Error("The disk is full.")));
  const kept = await distanceWith({ read: async () => shipped, write });
  expect(write).not.toHaveBeenCalled();
  const stale = { ...shipped, revision: "other", means: shipped.means.map((values) => values.map(() => 0)) };
  expect(largestDifference(await distanceWith({ read: async () => stale, write }), kept)).toBeLessThan(1e-4);
  expect(write).toHaveBeenCalledOnce();
});
