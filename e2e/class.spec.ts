import { expect } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { button, field, link, linkKeys, PAIR, test } from "./support/page.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious on any page, ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const busy = link({ clean: PAIR.clean, noisy: "We waited a hour bus.", mask: "2.2", head: "3.1", measure: "x" });
    for (const path of [`/${busy}`, "/corpus/", "/method/", "/gallery/"]) {
      await page.goto(path);
      if (path !== "/gallery/") await expect(page.locator("#attention").getByRole("img").first()).toBeVisible();
      const { violations, passes } = await axe(page).analyze();
      expect(passes.length).toBeGreaterThan(10);
      expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
    }
  });
}

test("the tour runs by keyboard on the example, and gives the user's analysis back", async ({ page }) => {
  await page.goto(link({ ...PAIR, mask: "2.2" }));
  await button(page, "Tour").click();
  for (let stop = 1; stop < 6; stop++) await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Tour" })).toContainText("6 of 7");
  await expect(field(page, "Noisy")).toHaveValue("Everything depends of the weather.");
  await expect(page.locator("#heads [aria-label^=Layer][aria-pressed=true]")).toHaveCount(6);
  await page.keyboard.press("Enter");
  await expect(page.locator("#damage .reading")).toContainText("nats of damage.", { timeout: 60_000 });
  await expect(page.locator("#damage").getByRole("img").first()).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect.poll(() => linkKeys(page)).toMatchObject({ ...PAIR, mask: "2.2" });
  expect(linkKeys(page).translate).toBeUndefined();
});

test("the method page's figures are live, and the gallery opens its analyses", async ({ page }) => {
  await page.goto("/method/");
  await expect(page.locator("#distance")).toContainText("from 0.96 to 0.21");
  await expect(page.getByText("Running on")).toBeVisible();
  await field(page, "Noisy").fill("Everything depends to the weather.");
  await expect(page.locator("#probe")).toContainText("“to”");

  await page.goto("/gallery/");
  await page.getByRole("link", { name: /Six heads do half/ }).click();
  await expect(page.locator("#distance")).toContainText("The mask moves the last state by +");
});
