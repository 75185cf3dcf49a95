import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { openCorpus } from "../../corpus/node/corpora.ts";
import { upstreamUrl } from "../../corpus/public-files.ts";
import { publicCorpus } from "../../corpus/public.ts";
import { fetchCorpus } from "./fetch-corpus.ts";
import { FETCHED, STUDIED } from "./recipe.ts";
import { openText } from "./training.ts";

afterEach(() => vi.unstubAllGlobals());

it("offers only correct text of the language, on which anyone may train", () => {
  for (const [language, names] of Object.entries(FETCHED)) {
    for (const corpus of [...names, STUDIED[language]].map(publicCorpus))
      expect([corpus.language, corpus.hasErrors, corpus.measureOnly]).toEqual([language, undefined, undefined]);
  }
});

it.each([
  ["its checksum is wrong", async () => new Response(new Uint8Array(1e6))],
  ["it was cut short", async () => new Response("A sentence.")],
  ["the host answered 429", async () => new Response("", { status: 429 })],
  ["the connection failed", () => Promise.reject(new TypeError())],
])("says that %s", async (cause, answer) => {
  vi.stubGlobal("fetch", answer);
  await expect(fetchCorpus("tico19")).rejects.toThrow(`tico19-test.eng: ${cause}`);
});

it.runIf(process.env.ERRATA_DATA).each(["wmt-train", "ewt-dev"])("reads %s as the command line does", async (name) => {
  const { files } = publicCorpus(name);
  vi.stubGlobal("fetch", async (url) => {
    const { path } = files.find((file) => upstreamUrl(file) === url);
    return new Response(readFileSync(join(process.env.ERRATA_DATA, path)));
  });
  const [ours, theirs] = [await openText(await fetchCorpus(name), "en"), await openCorpus(name)];
  expect([ours.sha256, ours.reading]).toEqual([theirs.sha256, theirs.reading]);
});
