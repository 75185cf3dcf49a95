import type { Page } from "@playwright/test";
import { analysed } from "./tab.ts";

/** Lets the last frame reach the screen, so that it takes no time from what is measured next. */
export const PAUSE_MS = 80;

/**
 * Milliseconds from the `event` that `act` causes until the main thread has painted the frame that holds the new charts.
 * The wait for that frame counts.
 */
export async function timeToPaint(page: Page, event: string, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle((type) => {
    // All charts change together, and this one with every edit and mask.
    const chart = document.querySelector("#distance [role=img]")!;
    const time = new Promise<number>((resolve, reject) => {
      setTimeout(reject, 30_000, new Error("The charts did not change."));
      let start = NaN;
      addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
      new MutationObserver((_, observer) => {
        observer.disconnect();
        // A message that is sent from a frame's callback arrives after that frame's layout and paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - start);
        requestAnimationFrame(() => port2.postMessage(null));
      }).observe(chart, { subtree: true, attributes: true, childList: true });
    });
    return { time };
  }, event);
  const [time] = await Promise.all([watch.evaluate((watched) => watched.time), act()]);
  await analysed(page);
  return time;
}

/** Opens a view as a pasted link does. */
export function timeLink(page: Page, fragment: string): Promise<number> {
  return timeToPaint(page, "hashchange", () => page.evaluate((hash) => (location.hash = hash), fragment));
}

/** Waits until the page has also stored the rest of its pack, which would take time from what is measured. */
export async function openQuietly(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await analysed(page);
  await page.waitForTimeout(2000);
}

/** The pointer is on the head already, as it is before any click. */
export async function timeToggle(page: Page, layer: number, head: number): Promise<number> {
  // By attribute: a search by role runs in the tab, and is slow.
  await page.locator(`[aria-label="Layer ${layer}, head ${head}"]`).first().hover();
  await page.mouse.down();
  await page.waitForTimeout(PAUSE_MS);
  return timeToPaint(page, "click", () => page.mouse.up());
}
