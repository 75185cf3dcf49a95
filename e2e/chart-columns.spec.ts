import { expect } from "@playwright/test";
import { button, field, head, link, PAIR, settled, test } from "./support/page.ts";

test("on a phone the clean word's column stays, heads can be hit, and injection takes corrected tags", async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const opening = "It was late, it was cold, and we had no coats. ".repeat(4);
  await page.goto(link({ clean: opening + PAIR.clean, noisy: opening + PAIR.noisy }));
  await settled(page);
  const pinned = page.locator("#probe .pinned-columns");
  await pinned.scrollIntoViewIfNeeded();
  await expect(pinned.locator("text")).toHaveText("an");
  await expect(pinned).toBeInViewport({ ratio: 1 });
  const { width, height } = await head(page, 1, 1).boundingBox();
  expect(width).toBeGreaterThan(36);
  expect(height).toBeGreaterThan(43);

  const clean = "The cat sleeps.";
  await page.goto(link({ clean, noisy: clean, tags: "2:X,3:NOUN" }));
  await settled(page);
  await button(page, "Inject noun number error").click();
  await expect(field(page, "Noisy")).toHaveValue("The cat sleep.");
});
