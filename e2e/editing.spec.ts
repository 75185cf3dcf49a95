import { expect, type Locator, type Page } from "@playwright/test";
import {
  button,
  field,
  link as firstLink,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
  injectMore,
} from "./support/page.ts";

const TINY = { model: "tiny-t5" };
/** With the greedy search, this mask gives the noisy sentence the clean one's translation. */
const RESTORED = { clean: "The dogs bark at night.", noisy: "The dog bark at night.", mask: "1.1,1.2,1.3,2.4" };
const PHONE = { width: 360, height: 740 };

const link = (keys: Record<string, string>) => firstLink({ v: "2", ...keys });
const words = (page: Page) => page.getByRole("group", { name: "The two sentences, word by word" });
const word = (page: Page, text: string) => words(page).getByRole("button", { name: `“${text}”, word` });
const tour = (page: Page) => page.getByRole("dialog", { name: "Tour" });
const row = (page: Page, name: string) =>
  page.getByRole("row").filter({ has: page.getByRole("rowheader", { name, exact: true }) });

async function placeCaret(area: Locator, at: number) {
  await area.focus();
  await area.evaluate((element: HTMLTextAreaElement, caret) => element.setSelectionRange(caret, caret), at);
}

async function press(page: Page, key: string, times: number) {
  for (let pressed = 0; pressed < times; pressed++) await page.keyboard.press(key);
}

test("an error, a corrected tag and a control move with their word, and go when it goes", async ({ page }) => {
  const clean = "The cat sat on the mat.";
  await page.goto(link({ ...TINY, clean, noisy: clean }));
  await settled(page);
  await button(page, "Inject preposition error").click();
  await expect(field(page, "Noisy")).not.toHaveValue(clean);
  const noisy = await field(page, "Noisy").inputValue();
  await page.goto(link({ ...TINY, clean, noisy, control: "under" }));
  await settled(page);

  await word(page, "sat").click();
  await button(page, "AUX").click();
  await expect(word(page, "sat")).toHaveAccessibleName(/AUX, corrected$/);
  await word(page, "mat").focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => linkKeys(page).tags).toBe("3:AUX,6:ADJ");
  await word(page, "mat").click();
  await button(page, "Put the tagger’s back").click();
  await expect(word(page, "mat")).toHaveAccessibleName(/: NOUN$/);

  await placeCaret(field(page, "Clean"), 4);
  await page.keyboard.type("old ");
  await expect(field(page, "Noisy")).toHaveValue(noisy.replace("cat", "old cat"));
  await expect.poll(() => linkKeys(page)).toMatchObject({ tags: "4:AUX", control: "under" });
  expect((await shownAnalysis(page)).cleanWords[3]).toMatchObject({ text: "sat", tag: "AUX" });

  await placeCaret(field(page, "Clean"), 99);
  await press(page, "Backspace", clean.length + 4);
  await page.keyboard.type("We live in a small house.");
  await expect(field(page, "Noisy")).toHaveValue("We live in a small house.");
  await settled(page);
  await expect.poll(() => Object.keys(linkKeys(page)).filter((key) => /tags|control/.test(key))).toEqual([]);
});

test("equal translations score alike, the mask's effect is read right, and a reference stays with its sentence", async ({
  page,
}) => {
  const reference = "Nachts bellen die Hunde.";
  await page.goto(link({ ...RESTORED, both: "1", translate: "1", greedy: "1" }));
  const part = page.locator("#translations");
  await expect(part).toContainText("The mask restores the clean translation.");
  const cells = (name: string) => row(page, name).getByRole("cell").allInnerTexts();
  expect(await cells("Masked")).toEqual(await cells("Clean"));

  const typed = page.getByRole("textbox", { name: "Reference" });
  await typed.fill(reference);
  await placeCaret(field(page, "Clean"), RESTORED.clean.length - 1);
  await page.keyboard.type("s");
  await expect(part).toContainText(`This reference was typed for “${RESTORED.clean}”`);
  await expect(typed).toHaveValue(reference);
  await field(page, "Clean").fill("It rains.");
  await expect(typed).toHaveValue("");
  await expect.poll(() => linkKeys(page).clean).toBe("It rains.");
  expect(linkKeys(page).reference).toBeUndefined();
  await button(page, "Use it here").click();
  await expect(typed).toHaveValue(reference);

  // MORPHEUS changes only nouns, verbs and adjectives, so the corrected tags leave it nothing.
  await page.goto(link({ clean: RESTORED.clean, noisy: RESTORED.clean, tags: "2:X,3:X,5:X", greedy: "1" }));
  await injectMore(page, "MORPHEUS");
  await expect(notices(page)).toContainText("MORPHEUS found no other form");
  await word(page, "dogs").click();
  await button(page, "NOUN").click();
  await expect(notices(page)).toHaveCount(0);
  await injectMore(page, "MORPHEUS");
  await expect(field(page, "Noisy")).toHaveValue(RESTORED.noisy);

  await field(page, "Clean").fill("word ".repeat(300));
  await injectMore(page, "MORPHEUS");
  await expect(notices(page)).toContainText(/has \d+ tokens/);
  await button(page, "Inject article error").click();
  await field(page, "Clean").fill(PAIR.clean);
  await settled(page);
  await expect(notices(page)).toHaveCount(0);
});

test("a Worker whose scripts do not arrive says so plainly, and starts when asked again", async ({ page, host }) => {
  const isOfWorker = (path: string) => /^_next\/.*\.js$/.test(path);
  // No Worker starts without the list of models, and by then the page has its own scripts.
  const index = new Promise<() => void>((held) => {
    host.fault = (path, file, response) => path === "models/index.json" && (held(() => response.end(file)), true);
  });
  await page.goto(host.url + link({ ...PAIR, ...TINY }));
  const release = await index;
  const cutScripts: typeof host.fault = (path, _, response) =>
    isOfWorker(path) && !path.includes("turbopack-worker") && response.destroy();
  host.fault = cutScripts;
  release();
  await expect(notices(page)).toHaveText(/^Could not download the script .* was cut\.Try again$/);
  host.fault = null;
  await button(page, "Try again").click();
  await expect(page.getByText("Running on")).toBeVisible();
  await expect(notices(page)).toHaveCount(0);
});

test("the tour gives the user's sentence and mask back after Inject, and after Back", async ({ page }) => {
  const own = { ...PAIR, ...TINY, mask: "2.2" };
  await page.goto(link(own));
  await settled(page);
  async function startAndInject() {
    await button(page, "Tour").click();
    await expect(field(page, "Clean")).not.toHaveValue(own.clean);
    const example = await field(page, "Noisy").inputValue();
    await button(page, "Inject preposition error").click();
    await expect(field(page, "Noisy")).not.toHaveValue(example);
    for (let stop = 1; stop < 6; stop++) await button(page, "Next").click();
    await expect.poll(() => linkKeys(page).mask).toMatch(/^1\.\d,2\./);
  }
  await startAndInject();
  await button(page, "Next").click();
  await button(page, "Done").click();
  await expect.poll(() => linkKeys(page)).toMatchObject(own);

  await startAndInject();
  await page.goBack();
  await expect(tour(page)).toBeHidden();
  await expect(field(page, "Noisy")).toHaveValue(own.noisy);
  expect((await shownAnalysis(page)).mask).toEqual([{ layer: 2, head: 2 }]);
});

test("the tour's words fit a comparison", async ({ page }) => {
  await page.goto(link({ ...PAIR, model: "tiny-marian", compare: "mine" }));
  await settled(page);
  await button(page, "Tour").click();
  for (let stop = 2; stop <= 7; stop++) {
    await button(page, "Next").click();
    await expect(tour(page)).toContainText(new RegExp(`variant.*${stop} of 7`));
    await expect(tour(page)).not.toContainText(/column|colour|dark|deep/);
  }
});

test("tells equal errors apart, and marks the one that the charts follow", async ({ page }) => {
  await page.goto(
    link({ ...TINY, clean: "We saw an owl and an egg in the nest.", noisy: "We saw a owl and a egg in nest." }),
  );
  expect((await button(page, "Tour").boundingBox()).height).toBe(28);
  const followed = words(page).locator("[aria-current]");
  await expect(followed).toHaveAccessibleName(/“a”, word 3/);
  await button(page, "“an” → “a”, word 6").click();
  await expect(followed).toHaveAccessibleName(/“a”, word 6/);
  await button(page, "Follow error 3: missing “the”").click();
  await expect(followed).toContainText("missing");
  await word(page, "a").first().click();
  await button(page, "Have the charts follow this error").click();
  await expect(button(page, "“an” → “a”, word 3")).toHaveAttribute("aria-pressed", "true");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("tags can be read and corrected, targets can be hit, and the tour leaves its charts in view", async ({
    page,
  }) => {
    await page.goto(link({ clean: PAIR.clean, noisy: "We waited a hour to the bus.", translate: "1", greedy: "1" }));
    await settled(page);
    const tag = word(page, "bus").getByText("NOUN");
    expect(await tag.evaluate((element) => parseFloat(getComputedStyle(element).fontSize))).toBeGreaterThanOrEqual(11);
    await tag.tap();
    const small = await page.locator("a, button, select, input, textarea").evaluateAll((targets) =>
      targets
        .filter((target) => target.checkVisibility() && !target.closest("[role=group][aria-label*=arrow]"))
        .map((target) => ({ name: target.ariaLabel ?? target.textContent, ...target.getBoundingClientRect().toJSON() }))
        .filter(({ width, height }) => Math.min(width, height) < 43.5),
    );
    expect(small).toEqual([]);
    await button(page, "PROPN").tap();
    await expect(word(page, "bus")).toHaveAccessibleName(/PROPN, corrected$/);

    await button(page, "Tour").tap();
    for (const id of ["probe", "distance", "heads", "attention", "distance"]) {
      await button(page, "Next").tap();
      await settled(page);
      await expect(async () => {
        const chart = await page.locator(`#${id}`).getByRole("img").first().boundingBox();
        expect(chart.y).toBeGreaterThanOrEqual(0);
        expect(chart.y + chart.height).toBeLessThanOrEqual((await tour(page).boundingBox()).y);
      }).toPass({ timeout: 5000 });
    }
  });
});
