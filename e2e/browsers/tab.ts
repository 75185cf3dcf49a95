import { chromium } from "@playwright/test";
import { launch, type LaunchOptions } from "puppeteer-core";
import { findFirefox, findTestBrowser } from "../../scripts/browser.js";

/** What the scenario needs of a browser. No one driver runs all three of Debian's. */
export interface Tab {
  version: string;
  open(url: string): Promise<unknown>;
  /** The script is sent as text, so it sees only its argument and the page. */
  evaluate<Argument, Result>(script: (argument: Argument) => Result, argument?: Argument): Promise<Awaited<Result>>;
  /** Waits for the element and clicks it with the pointer, as a person would. */
  click(xpath: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

export const WINDOW = { width: 1440, height: 900 };
export const PATIENCE_MS = 60_000;

/** Playwright drives only its own build of Firefox. Puppeteer drives an ordinary one. */
async function start(options: LaunchOptions): Promise<Tab> {
  const browser = await launch({ defaultViewport: WINDOW, ...options });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  return {
    version: (await browser.version()).split("/")[1],
    open: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script as never, argument) as never,
    click: (xpath) => page.locator(`xpath/${xpath}`).click(),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** Its sandbox does not start for root. */
export const startChromium = () =>
  start({ executablePath: findTestBrowser() ?? chromium.executablePath(), args: ["--no-sandbox"] });

export const startFirefox = () => start({ browser: "firefox", executablePath: findFirefox() });
