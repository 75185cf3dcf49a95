import { readFileSync } from "node:fs";
import { expect, type Page, test as base } from "@playwright/test";
import { errata } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { Host } from "./host.ts";

export const test = base.extend<{ host: Host }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  baseURL: ({}, provide) => provide(process.env.E2E_ADDRESS),
  async page({ page }, provide) {
    const uncaught: Error[] = [];
    page.on("pageerror", (error) => uncaught.push(error));
    await provide(page);
    expect(uncaught.filter(({ message }) => !message.includes("on purpose"))).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern -- as above
  async host({}, provide) {
    const host = new Host();
    await host.start();
    await provide(host);
    host.stop();
  },
});

export const PAIR = { clean: "We waited an hour for the bus.", noisy: "We waited a hour for the bus." };

export const link = (keys: Record<string, string>) => `#${new URLSearchParams({ v: "1", ...keys })}`;
export const linkKeys = (page: Page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

export const field = (page: Page, name: string) => page.getByRole("textbox", { name: `${name} sentence` });
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const head = (page: Page, layer: number, index: number) => button(page, `Layer ${layer}, head ${index}`);
export const notices = (page: Page) => page.locator("main").getByRole("alert");

export async function settled(page: Page, options?: { timeout: number }) {
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "false", options);
}

/** Colours fade from one theme to the other, and have no fixed contrast on the way. */
export async function transitionsEnded(page: Page) {
  await page.waitForFunction(() => !document.getAnimations().some((one) => one instanceof CSSTransition));
}

export async function download(page: Page, menu: string | RegExp, item: string | RegExp) {
  await button(page, menu).click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, item).click()]);
  return readFileSync(await file.path());
}

/** The analysis that the charts are drawn from. */
export async function shownAnalysis(page: Page) {
  await settled(page);
  return JSON.parse(String(await download(page, "Export", "The analysis as JSON")));
}

/** Many tests end on the same sentence. */
const printed = new Map<string, string>();

export async function analyzeInTerminal(flags: Record<string, string>, match = "wasm") {
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  const key = JSON.stringify([args, match]);
  if (!printed.has(key)) {
    const { status, stdout, stderr } = await errata(["analyze", "--json", ...args], { env: { ERRATA_MATCH: match } });
    expect(status, stderr).toBe(0);
    printed.set(key, stdout);
  }
  return JSON.parse(printed.get(key));
}

export function expectSameNumbers(actual, expected) {
  const numbers = ({ errors, probes }) => [
    errors.map((error) => [error.distance, error.influence, error.robustness]),
    errors.map((error) => error.headAttention.flat().map(({ words }) => words)),
    Object.values(probes),
  ];
  expect(actual.errors.length).toBeGreaterThan(0);
  expect(largestDifference(numbers(actual), numbers(expected))).toBeLessThan(1e-4);
}

/** The page still has the text and mask of the link with these keys, and shows the command line's numbers for them. */
export async function expectRecovered(page: Page, keys: Record<string, string>, match?: string) {
  await expect(field(page, "Noisy")).toHaveValue(keys.noisy);
  expectSameNumbers(await shownAnalysis(page), await analyzeInTerminal(keys, match));
  expect(linkKeys(page)).toMatchObject({ noisy: keys.noisy, mask: keys.mask });
}

/** Chooses from the menu of the errors that have no button of their own. */
export async function injectMore(page: Page, name: string): Promise<void> {
  await button(page, "Inject more types of error").click();
  await page.locator("#inject [popover]:popover-open button", { hasText: new RegExp(`^${name} `) }).click();
}
