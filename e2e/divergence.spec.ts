import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { errata, scratchFolder, startErrata } from "../testing/cli.ts";
import { addressOf } from "../testing/serve.ts";
import { axe } from "./support/axe.ts";
import { drop } from "./support/own-work.ts";
import { button, field, link, linkKeys, notices, settled, test, transitionsEnded } from "./support/page.ts";

const PAIR = {
  source: "The children eat an apple in the garden.",
  target: "Les enfants mangent une pomme dans le jardin.",
};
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

    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.context().route("**/parser.json", (route) => held.then(() => route.continue()));
    await button(page, "Corrupt by subtree deletion").click();
    await expect(page.getByText("Making a subtree deletion…")).toBeVisible();
    await page.locator("#sweep").getByLabel("Test set").selectOption("ntrex");
    release();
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
    await expect(page.getByText(/^Of 3 pairs of a.en and a.fr/)).toBeVisible();
    await expect(page.getByRole("region", { name: "Every pair" }).getByRole("row", { name: "Alone." })).toContainText(
      "the target is empty",
    );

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

test("notices French in the English box, and works offline once it has its tagger", async ({ page, host }) => {
  await page.goto(`${host.url}divergence/${link({ source: PAIR.target, target: PAIR.source })}`);
  await button(page, "Swap them").click();
  await expect(field(page, "English")).toHaveValue(PAIR.source);
  await expect(button(page, "Swap them")).toBeHidden();
  await expect(page.getByText("ready offline")).toBeVisible();
  const scores = await shownScores(page, "French");

  host.stop();
  await page.reload();
  await settled(page);
  expect(await shownScores(page, "French")).toEqual(scores);
  await button(page, "Corrupt by subtree deletion").click();
  await expect(page.getByText("before the corruption")).toBeVisible();
  await drop(page, { "mined.tsv": `${PAIR.source}\t${PAIR.target}\nIt rains.\tIl pleut.` });
  await expect(page.getByText("Of 2 pairs of mined.tsv,")).toBeVisible();
});

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("downloads what the command line writes at the same threshold", async ({ page, host }, info) => {
  const rows = [
    "id,fr,en",
    '1,"Elle a dit ""oui"", puis non.","She said ""yes"", then no."',
    "2,The train left at noon.,The train left at noon.",
    `3,${PAIR.target},${PAIR.source}`,
    "4,,Alone.",
  ];
  const [corpus, dropped] = ["mined.csv", "dropped.tsv"].map((name) => info.outputPath(name));
  writeFileSync(corpus, rows.join("\n"));
  const flags = ["--tagger", "fixtures/taggers/aligned", "--threshold", "1", "--dropped", dropped];
  const { stdout } = await errata(["diverge", "filter", corpus, ...flags]);

  await page.goto(`${host.url}divergence/`);
  await settled(page);
  await drop(page, { "mined.csv": rows.join("\n") });
  await page.getByRole("slider", { name: "Threshold" }).fill("1");
  await expect(page.getByText("keeps 2 (50%). It drops 1 copied and 1 unusable.")).toBeVisible();
  expect(linkKeys(page).threshold).toBe("1");
  expect(await saved(page, "Kept pairs")).toBe(stdout);
  expect(await saved(page, "Kept French")).toBe(`Elle a dit "oui", puis non.\n${PAIR.target}\n`);
  expect(await saved(page, "Dropped pairs")).toBe(readFileSync(dropped, "utf8"));
  const tags = (await saved(page, "Tags")).trimEnd().split("\n");
  expect(tags.map((line) => JSON.parse(line).line)).toEqual([2, 3, 4, 5]);
});

test("sorts and searches 100,000 stored pairs, a page at a time, and shows where they slip", async ({
  page,
  host,
}, info) => {
  const lines = Array.from({ length: 100_000 }, (_, index) => {
    const line = index + 1;
    const slipped = line > 40_000 && line <= 43_000;
    const score = slipped ? 0.99 : (line % 400) / 1000;
    const side = (word) => ({
      text: `${word} n${line}`,
      words: [word, `n${line}`],
      tags: Array(2).fill(slipped ? "DIV" : "EQ"),
      scores: [score, score],
    });
    const reason = slipped ? "unrelated" : null;
    return JSON.stringify({
      line,
      divergent: slipped,
      score,
      reason,
      threshold: 0.854,
      source: side("Yes"),
      target: side("Oui"),
    });
  });
  writeFileSync(info.outputPath("tags.jsonl"), lines.join("\n"));
  await page.goto(`${host.url}divergence/`);
  await settled(page);
  await page.locator("input[type=file]").first().setInputFiles(info.outputPath("tags.jsonl"));
  await expect(page.getByText(/^Of 100,000 pairs of tags.jsonl, a threshold of 0.854 keeps 97,000/)).toBeVisible();
  await expect(page.getByText("slip out of alignment in lines 40,001 to 43,000.")).toBeVisible();

  const table = page.getByRole("region", { name: "Every pair" });
  const rows = table.locator("tbody tr");
  await expect(rows).toHaveCount(20);
  await expect(rows.first().locator("mark")).toHaveText(["Yes n40001", "Oui n40001"]);
  await button(page, "Line").click();
  await button(page, "Line").click();
  await expect(rows.first()).toContainText("n100000");
  await table.getByRole("searchbox").fill("OUI N9999");
  await expect(table.getByRole("status")).toHaveText("11 pairs");
  await table.getByLabel("Pairs shown").selectOption("unrelated");
  await expect(table.getByRole("status")).toHaveText("No pair fits.");
});
