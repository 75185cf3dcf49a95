import fc from "fast-check";
import { expect, it } from "vitest";
import stored from "../../../fixtures/stored/links-v2.json";
import { type Catalog, type CatalogModel, parseCatalog } from "../../model/pack/catalog.ts";
import { resolveView } from "../stores/resolve.ts";
import { readCorpusLink, writeCorpusLink } from "./corpus-link.ts";
import { readSentenceLink, writeSentenceLink } from "./sentence-link.ts";

const PAGES = [
  ["sentence", readSentenceLink, writeSentenceLink],
  ["corpus", readCorpusLink, writeCorpusLink],
] as const;

it.each(PAGES)("reads back any hub model that a %s link was written with", (_, read, write) => {
  const carried = fc.record({
    hub: fc.stringMatching(/^\w[\w.-]{0,40}\/\w[\w.-]{0,95}$/),
    size: fc.option(fc.integer({ min: 1, max: 1e12 }), { nil: undefined }),
    revision: fc.option(fc.stringMatching(/^[0-9a-f]{40}$/), { nil: undefined }),
  });
  fc.assert(
    fc.property(carried, (keys) => {
      const { hash } = new URL(write({ ...read("").view, ...keys }), "https://example.org/");
      expect(read(hash)).toMatchObject({ view: keys, problems: [] });
    }),
    { seed: 1 },
  );
});

it.each(PAGES)("takes from a %s link only a name that is a path on the hub, and says so of any other", (_, read) => {
  const part = fc.constantFrom(
    "a",
    "b.test",
    "/",
    "//",
    "..",
    ".",
    "https:",
    "@",
    "\\",
    "?",
    "#",
    "%2e",
    ":1",
    "\n",
    " ",
  );
  const seen = { taken: 0, refused: 0 };
  fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
      const { view, problems } = read(`#${new URLSearchParams({ hub: parts.join("") })}`);
      seen[view.hub === undefined ? "refused" : "taken"]++;
      if (view.hub === undefined) return void expect(problems.join()).toContain("can name only a hub model");
      expect(new URL(view.hub, "https://hub.test/models/").href).toBe(`https://hub.test/models/${parts.join("")}`);
      expect(view.hub.split("/").length).toBeLessThan(3);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(Math.min(seen.taken, seen.refused)).toBeGreaterThan(50);
});

it.each(["0", "-5", "1e9", "3.5", "", "9".repeat(20)])("does not believe the size “%s”", (size) => {
  const { view, problems } = readSentenceLink(`#hub=a/b&size=${size}`);
  expect([view.hub, view.size]).toEqual(["a/b", undefined]);
  expect(problems[0]).toContain("damaged");
});

it("reads the stored links that carry a model, and writes them as they were", () => {
  const carried = {
    hub: "google/flan-t5-small",
    size: 311089056,
    revision: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
  };
  for (const [page, read, write] of PAGES) {
    const link = stored[`${page}WithHub`];
    expect(read(link)).toMatchObject({ view: carried, problems: [] });
    expect(write(read(link).view as never)).toBe(link);
  }
});

const [A, B] = ["a".repeat(40), "b".repeat(40)];
const SHAPE = { kind: "translate", layers: 2, heads: 2, sources: ["en"], targets: ["de", "fr"], studies: [] };
const model = (id: string, checkpoint: string, revision: string, held?: CatalogModel["held"]) => ({
  ...{ ...SHAPE, id, checkpoint, revision, held },
  ...{ precisions: ["int8"], probes: [] },
});
const held = (revision: string) =>
  model(`m@${revision.slice(0, 8)}`, "o/m", revision, { bytes: 1, repository: "o/m", downloadBytes: 70 });
const catalogOf = (models: object[], more = {}): Catalog =>
  parseCatalog({ version: 1, hub: "https://hub.test", models: [model("usual", "o/usual", B), ...models], ...more });
const open = (keys: string, catalog: Catalog) => resolveView(readSentenceLink(keys).view, catalog);

it("keeps a link whole while its model is wanting, whatever the site's own model lacks", () => {
  const link = `#v=2&last=rev&hub=o/m&size=70&source=fr&target=es&mask=9.9&rev=${A}`;
  for (const others of [[], [held(B)], [model("m", "o/m", B)], [model("m", "other/m", A)]]) {
    const { resolved, view } = open(link, catalogOf(others));
    expect(resolved).toMatchObject({ linked: { repository: "o/m", revision: A, bytes: 70 }, problems: [] });
    expect(writeSentenceLink(view)).toBe(link);
  }
});

it("opens the very revision, from the browser or the site, and writes what the next reader needs", () => {
  const { view } = open(`#hub=O/M&size=1&rev=${A}`, catalogOf([held(B), held(A)]));
  expect(view.model).toBe("m@aaaaaaaa");
  expect(writeSentenceLink(view)).toBe(`#v=2&last=rev&hub=o/m&size=70&target=de&rev=${A}`);
  // A change of language drops the revision, and must not move to the other.
  expect(resolveView({ ...view, revision: undefined }, catalogOf([held(B), held(A)])).view.revision).toBe(A);

  const onSite = open(`#hub=o/m&size=70&rev=${A}`, catalogOf([held(B), model("mine", "o/m", A)]));
  expect(writeSentenceLink(onSite.view)).toBe("#v=2&last=rev&model=mine&target=de&rev=aaaaaaaa");
  expect(onSite.resolved.problems).toEqual([]);
});

it("never takes a folder's model for the hub's of the same name, and says that a link cannot carry one", () => {
  const folders = catalogOf([model("m", "m", A), model("m@aaaaaaaa", "m", A, { bytes: 1 })]);
  expect(open("#hub=m", folders).resolved.linked).toBeDefined();
  expect(open("#model=m@aaaaaaaa", folders).view).toMatchObject({ model: "m@aaaaaaaa", hub: undefined });
  expect(open("#model=m@aaaaaaaa&rev=aaaaaaaa", catalogOf([])).resolved.problems).toEqual([
    expect.stringContaining("A link cannot carry a model from a folder"),
  ]);
});

it("opens a folder's model under whatever name the same weights have here", () => {
  const renamed = catalogOf([model("copy@aaaaaaaa", "copy", A, { bytes: 1 })]);
  const { view, resolved } = open("#model=m@aaaaaaaa&rev=aaaaaaaa&target=fr", renamed);
  expect([view.model, view.target, resolved.problems]).toEqual(["copy@aaaaaaaa", "fr", []]);
  expect(open("#model=copy@cccccccc", renamed).resolved.problems).toHaveLength(1);
});

it("leaves a model that comes with Errata to the server, or else to the browser", () => {
  const available = [{ ...SHAPE, id: "m", checkpoint: "o/m", revision: A, bytes: 70, licence: "MIT" }];
  const resolved = (models: object[], more: object) =>
    open("#model=m", catalogOf(models, { available, ...more })).resolved;
  expect(resolved([], {}).linked).toEqual({ repository: "o/m", revision: A, bytes: 70 });
  expect(resolved([held(A)], {})).toMatchObject({ entry: { id: "m@aaaaaaaa" }, awaited: undefined });
  for (const more of [{ buildsOnRequest: true }, { hub: null }]) {
    const { absent, linked } = resolved([], more);
    expect([absent?.id, linked]).toEqual(["m", undefined]);
  }
});
