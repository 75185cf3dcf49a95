import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { errata, scratchFolder, startErrata } from "../lib/testing/cli.ts";
import { addressOf } from "../lib/testing/serve.ts";
import { axe } from "./support/axe.ts";
import { button, field, link, linkKeys, notices, settled, test, transitionsEnded } from "./support/page.ts";

const PAIR = { source: "The children play in the garden.", target: "Les enfants jouent dans le jardin." };
const file = (name, lines) => ({ name, mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) });
const shownScores = (page, side) =>
  page
    .getByRole("list", { name: `${side} words` })
    .getByRole("listitem")
    .allTextContents();

test("the server builds the tagger when asked, and the page tags, corrupts and surveys with it", async ({ page }) => {
  const cleanUps = [];
  const tagger = scratchFolder((cleanUp) => cleanUps.push(cleanUp));
  cpSync("fixtures/taggers/joined", tagger, { recursive: true });
  const server = startErrata(["serve", "--port", "0", "--no-variants", "--divergence", tagger]);
  try {
    const address = `${await addressOf(server)}divergence/`;
    const [heads, aside] = [join(tagger, "heads.safetensors"), join(tagger, "aside")];
    renameSync(heads, aside);
    await page.goto(address + link(PAIR));
    await expect(notices(page)).toContainText(/could not build the tagger.*heads.safetensors/);
    renameSync(aside, heads);
    await button(page, "Try again").click();

    const { stdout } = await errata(["diverge", "tag", "-", "--tagger", tagger], {
      input: `${PAIR.source}\t${PAIR.target}`,
    });
    const { score, target } = JSON.parse(stdout);
    await expect(page.getByRole("group", { name: "The pair’s score" })).toContainText(score.toFixed(2));
    expect(await shownScores(page, "French")).toEqual(
      target.words.map((word, index) => `${word}${target.tags[index]}, ${target.scores[index].toFixed(2)}`),
    );

    await button(page, "Corrupt by subtree deletion").click();
    await expect(page.getByText(`${score.toFixed(2)} before the corruption`)).toBeVisible();
    expect(linkKeys(page)).toMatchObject({ corruption: "deletion", original: PAIR.source, target: PAIR.target });
    expect(linkKeys(page).source.length).toBeLessThan(PAIR.source.length);
    const corrupted = await shownScores(page, "French");
    expect(corrupted.join()).toContain("corrupted");
    await page.reload();
    await settled(page);
    expect(await shownScores(page, "French")).toEqual(corrupted);

    const chooser = page.locator("input[type=file]").first();
    const english = file("a.en", [PAIR.source, "Alone.", "A <b>train</b>."]);
    await chooser.setInputFiles([english, file("a.fr", [PAIR.target])]);
    await expect(notices(page)).toContainText("a.en has 3 lines, but a.fr has 1 line");
    await chooser.setInputFiles([file("a.fr", [PAIR.target, "", "Le train."]), english]);
    await expect(page.getByText(/^Of 2 pairs of a.en and a.fr/)).toBeVisible();
    await page.getByText("1 pair could not be tagged").click();
    await expect(page.getByText("Line 2: the target is empty.")).toBeVisible();

    await page.setViewportSize({ width: 360, height: 740 });
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await transitionsEnded(page);
      expect((await axe(page).analyze()).violations).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await button(page, /^A <b>train/).click();
    await expect(field(page, "English")).toHaveValue("A <b>train</b>.");
    await field(page, "French").fill("Oui.");
    await field(page, "English").fill("Yes.");
    await button(page, "Corrupt by subtree deletion").click();
    await expect(page.getByText(/^No subtree deletion is possible/)).toBeVisible();
    await field(page, "French").fill("");
    await expect(page.locator("#results")).toContainText("the target is empty");
  } finally {
    server.kill();
    for (const cleanUp of cleanUps) cleanUp();
  }
});

test("an export's tagger is fetched by its own page alone", async ({ page, host }) => {
  const ofTagger = () => host.requests.filter((path) => /divergence.*\.json/.test(path));
  await page.goto(host.url + link({ model: "tiny-t5" }));
  await expect(page.getByText("ready offline")).toBeVisible();
  expect(ofTagger()).toEqual([]);
  await page.getByRole("link", { name: "Divergence" }).click();
  await expect(page.getByText(/^The tagger calls the pair/)).toBeVisible();
  expect(ofTagger()).toContain("models/divergence/pack.json");
});
