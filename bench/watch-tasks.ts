import type { Page } from "@playwright/test";

/** Gives a function that gives the main thread's tasks since its last call, in ms. The browser reports only those over 50. */
export async function watchLongTasks(page: Page): Promise<() => Promise<number[]>> {
  const durations = await page.evaluateHandle(() => {
    const seen: number[] = [];
    const observer = new PerformanceObserver((list) => seen.push(...list.getEntries().map(({ duration }) => duration)));
    observer.observe({ type: "longtask" });
    return seen;
  });
  return async () => {
    await page.waitForTimeout(200);
    return durations.evaluate((seen) => seen.splice(0));
  };
}
