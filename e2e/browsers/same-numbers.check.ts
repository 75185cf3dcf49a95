import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startErrata } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { addressOf } from "../../testing/serve.ts";
import { PAIR } from "../support/page.ts";
import { photograph, runScenario } from "./scenario.ts";
import { startChromium, startFirefox, type Tab } from "./tab.ts";
import { startWebKit } from "./webkit.ts";

/** WASM's arithmetic is the same everywhere. Only the last digits of functions such as Math.exp may differ. */
const TOLERANCE = 1e-9;

let server: ReturnType<typeof startErrata>;
let address: string;
let reference: Awaited<ReturnType<typeof runScenario>>;

async function runIn(name: string, start: () => Promise<Tab>) {
  const tab = await start();
  console.log(`${name} ${tab.version}`);
  try {
    const results = await runScenario(tab, address);
    writeFileSync(test.info().outputPath(`${name}.json`), JSON.stringify(results));
    return results;
  } catch (error) {
    // A browser that has crashed takes no picture, and the first error says more.
    await photograph(tab, "failure").catch(() => {});
    throw error;
  } finally {
    await tab.close();
  }
}

/** Every number and text in a JSON value, by its path. */
function leaves(value: unknown, path = ""): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, part]) => leaves(part, `${path}/${key}`));
}

function differences(actual: unknown, expected: unknown) {
  const [ours, theirs] = [new Map(leaves(actual)), new Map(leaves(expected))];
  return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((path) => {
    const [a, b] = [ours.get(path), theirs.get(path)];
    const same = typeof a === "number" && typeof b === "number" ? Math.abs(a - b) <= TOLERANCE : a === b;
    return same ? [] : [`${path} is ${a}, and ${b} in Chromium`];
  });
}

test.beforeAll(async () => {
  server = startErrata(["serve", "--port", "0", "--no-variants"]);
  address = await addressOf(server);
  reference = await runIn("Chromium", startChromium);
});

test.afterAll(() => void server.kill());

test("Chromium gives results worth comparing with", () => {
  const { linked, masked, translations, study } = reference;
  expect(JSON.stringify(linked)).toContain(PAIR.noisy);
  expect(largestDifference(masked.errors[0].distance, linked.errors[0].distance)).toBeGreaterThan(1000 * TOLERANCE);
  expect(translations).toEqual(Array(3).fill(expect.stringContaining("Bus")));
  expect(study.partial).toBe(false);
  expect(Math.max(...study.results.article.distance.meanWord)).toBeGreaterThan(0);
});

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${name} gives Chromium's results for a link, a mask, a translation and a dropped file`, async () => {
    const found = differences(await runIn(name, start), reference);
    expect(found.slice(0, 20), `${found.length} values differ`).toEqual([]);
  });
}
