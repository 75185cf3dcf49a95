import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { drop, kept, pickModel, savedStudy, sentences } from "./support/own-work.ts";
import { button, field, link, linkKeys, notices, test } from "./support/page.ts";

const shipped = JSON.parse(readFileSync("public/studies/t5-small/en-de.default.json", "utf8"));
const stored = (name: string) => JSON.parse(readFileSync(`fixtures/stored/kept-v1/${name}.json`, "utf8"));

/** A study file with one type of error. */
const studyOf = (name: string, group: string) =>
  JSON.stringify({ ...shipped, corpus: { ...shipped.corpus, name }, results: { [group]: shipped.results[group] } });

const goTo = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).click();

/** Clicks a link, and declines when the browser asks whether to leave. */
async function stayOnLeaving(page: Page) {
  const declined = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.getByRole("navigation").getByRole("link", { name: "Gallery" }).click({ noWaitAfter: true });
  expect(await declined).toBe("beforeunload");
}

test("dropped studies show themselves, outlive the page, and can be told apart and removed", async ({ page }) => {
  await page.goto(`/corpus/${link({ error: "article" })}`);
  await page.locator("#causal").scrollIntoViewIfNeeded();
  await drop(page, { "a.json": studyOf("essays.txt", "nounnum") });
  await expect(page.locator("#heads")).toContainText("In essays.txt");
  await expect(page.locator("#overview")).toBeInViewport({ ratio: 1 });
  await drop(page, { "b.json": studyOf("essays.txt", "prep") });
  await expect(page.locator("#heads")).toContainText("In essays.txt (2)");
  await expect(page.getByText("for lack of such errors: essays.txt, t5-small en-de.")).toBeVisible();

  await goTo(page, "Method");
  await goTo(page, "Corpus");
  await expect(page.locator("#heads")).toContainText("In essays.txt (2)");
  await page.reload();
  await expect(page.locator("#heads")).toContainText("In essays.txt (2)");
  await expect(kept(page, "Your studies")).toHaveText([/^essays.txt \(2\), t5/, /^essays.txt, t5/]);
  await expect(page.getByRole("region", { name: "Your studies" })).toContainText("on this machine");
  expect((await savedStudy(page, "essays.txt (2)")).corpus.name).toBe("essays.txt");
  await button(page, "Share").click();
  await expect(notices(page)).toContainText("The link cannot carry your study of essays.txt (2)");
  await page.keyboard.press("Escape");
  expect((await axe(page).include('[aria-label="Your studies"]').analyze()).violations).toEqual([]);

  const address = page.url();
  const remove = button(page, /^Remove essays.txt \(2\)/);
  await remove.click();
  await button(page, "Put it back").click();
  await expect(page.locator("#heads")).toContainText("In essays.txt (2)");
  await remove.click();
  await page.goto("/gallery/");
  await page.goto(address);
  await expect(notices(page)).toContainText("which a link cannot carry and this browser does not have");
  await expect(kept(page, "Your studies")).toHaveText([/^essays.txt, t5/]);

  // Another link shows what it names, whatever this browser keeps.
  await page.goto(`/corpus/${link({ error: "nounnum" })}`);
  await expect(page.locator("#heads")).toContainText("In ntrex");
  await expect(kept(page, "Your studies").getByRole("checkbox")).not.toBeChecked();
});

test("a running study is not left without a question, and what it has measured is kept", async ({ page }) => {
  await page.goto(`/corpus/${link({ study: "" })}`);
  await pickModel(page, "tiny-marian");
  await drop(page, { "long.txt": sentences(30_000) });
  await expect(page.locator("#heads")).toContainText("In long.txt");
  await stayOnLeaving(page);
  await drop(page, { "next.txt": sentences(2) });
  await expect(notices(page)).toContainText("next.txt was not read");
  await expect(button(page, "Stop")).toBeVisible();
  await page.reload();
  await expect(kept(page, "Your studies")).toHaveText([/^long.txt.*\(partial\).* of 30,000 sentences/]);
  await expect(page.locator("#heads")).toContainText("In long.txt");
});

for (const [name, cause, script] of [
  [
    "full",
    "storage is full",
    `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`,
  ],
  ["forbidden", "does not let the page", `indexedDB.open = () => { throw new DOMException("", "SecurityError") }`],
]) {
  test(`a ${name} store is named, and the page loses nothing`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto(`/corpus/${link({ study: "" })}`);
    await expect(page.getByText("Tick a study")).toBeVisible();
    await drop(page, { "a.json": studyOf("essays.txt", "prep") });
    await expect(notices(page)).toHaveText(new RegExp(`^essays.txt.* will be gone when you leave.*${cause}`));
    await expect(page.locator("#heads")).toContainText("In essays.txt");
    expect((await savedStudy(page, "essays.txt")).results.prep).toEqual(shipped.results.prep);
    await stayOnLeaving(page);
  });
}

test("opens what format 1 kept, and leaves alone what a later one did", async ({ page }) => {
  const [study, survey, results] = ["study", "tagged-corpus", "results"].map(stored);
  await page.goto("/gallery/");
  for (const [noun, item] of [
    ["study", study],
    ["study", { ...study, id: "later", version: 2 }],
    ["tagged corpus", survey],
    ["file of results", results],
  ]) {
    await page.evaluate(
      ([name, item]) =>
        new Promise((done) => {
          const request = indexedDB.open(name);
          request.onupgradeneeded = () => request.result.createObjectStore("kept");
          request.onsuccess = () => {
            const transaction = request.result.transaction("kept", "readwrite");
            transaction.objectStore("kept").put(item, item.id);
            transaction.oncomplete = () => done(null);
          };
        }),
      [`errata ${noun} /`, item],
    );
  }
  await page.goto(`/corpus/${link({ own: study.id })}`);
  await expect(page.locator("#heads")).toContainText(`In ${study.work.study.corpus.name}`);
  await expect(kept(page, "Your studies").last()).toContainText("format version 2");
  // What is kept needs no tagger.
  await page.route("**/models/divergence/**", (route) => route.abort());
  await page.goto(`/divergence/${link({ own: `${survey.id},${results.id}` })}`);
  await expect(
    page.getByText(`Of ${survey.work.survey.rows.length} pairs of ${survey.work.survey.name}`),
  ).toBeVisible();
  await expect(page.locator("#comparison")).toContainText(`From ${results.work.file}`);
});

test("on the corpus page, a failed download can be tried again, and holds nothing else back", async ({
  page,
  host,
}) => {
  let cut = /models\/index.json/;
  host.fault = (path, _, response) => cut.test(path) && response.writeHead(404).end();
  await page.goto(`${host.url}corpus/#v=2`);
  await expect(notices(page)).toContainText("Could not download models/index.json");
  await drop(page, { "a.json": studyOf("essays.txt", "article") });
  await expect(page.locator("#heads")).toContainText("In essays.txt");
  cut = /en-de.default/;
  await button(page, "Try again").click();
  await expect(notices(page)).toHaveText([/Could not download .*en-de.default/]);
  await expect(page.locator("#scores")).toContainText("MORPHEUS");
  cut = /models\/files/;
  await button(page, "Try again").click();
  await expect(page.locator("#distance")).toContainText("ntrex");
  await expect(notices(page)).toHaveCount(0);

  await pickModel(page, "tiny-t5");
  await drop(page, { "mine.txt": sentences(3) });
  await expect(notices(page)).toContainText("Could not download models/files");
  cut = /^$/;
  await button(page, "Try again").click();
  await expect(page.locator("#heads")).toContainText("In mine.txt");
});

test("a tagged corpus outlives a help link, and a failed download blocks nothing that is loaded", async ({
  page,
  host,
}) => {
  let cut = /experiments\/sweep/;
  host.fault = (path, _, response) => cut.test(path) && response.writeHead(404).end();
  await page.goto(`${host.url}divergence/`);
  await expect(page.locator("#comparison")).toContainText("Errata’s own run");
  await expect(page.getByText(/^The tagger calls the pair/)).toBeVisible();
  cut = /^$/;
  await page.locator("#sweep").getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#sweep")).toContainText("Errata’s own run");

  cut = /./;
  await button(page, "Corrupt by subtree deletion").click();
  await expect(notices(page)).toContainText("Could not download");
  await field(page, "French").fill("");
  await expect(page.locator("#results")).toContainText("the target is empty");
  cut = /^$/;

  const rows = ["The children play in the garden.\tLes enfants jouent dans le jardin.", "It rains.\tIl pleut."];
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await drop(page, { "mined.tsv": rows.join("\n") });
  await expect(page.getByText("Of 2 pairs of mined.tsv,")).toBeInViewport();
  await drop(page, { "mined.tsv": [...rows, "Good night.\tBonne nuit."].join("\n") });
  await expect(page.getByText("Of 3 pairs of mined.tsv (2),")).toBeVisible();
  await page.locator("#comparison").getByText("Every measure", { exact: true }).click();
  await page.locator("#comparison").getByRole("link", { name: "What the measures mean" }).click();
  await expect(page.locator("#divergences")).toBeVisible();
  await expect(notices(page)).toHaveCount(0);
  await goTo(page, "Divergence");
  await expect(page.getByText("Of 3 pairs of mined.tsv (2),")).toBeVisible();
  await page.getByRole("checkbox", { name: "mined.tsv", exact: true }).check();
  await expect(page.getByText("Of 2 pairs of mined.tsv,")).toBeVisible();
  await button(page, "Share").click();
  await expect(notices(page)).toContainText("cannot carry what you dropped, which stays on this machine: mined.tsv.");
  await page.keyboard.press("Escape");
  await button(page, "Remove mined.tsv").click();
  expect(linkKeys(page).own).toBeUndefined();
  await page.reload();
  await expect(kept(page, "Your tagged corpora")).toHaveText([/^mined.tsv \(2\)/]);
});

test("every page names the values of a link that it does not know", async ({ page, host }) => {
  for (const [address, said] of [
    [`corpus/${link({ error: "spelling" })}`, "the error type “spelling”"],
    [`divergence/${link({ test: "wmt99", beams: "7" })}`, /test set “wmt99”[^]*beam size of 7/],
    [`gallery/${link({ exhibit: "3" })}`, "“exhibit” means nothing here"],
    ["bench/#nowhere", "no section “nowhere”"],
  ] as const) {
    await page.goto(host.url + address);
    await expect(page.locator("main")).toContainText(said);
  }
});
