import fc from "fast-check";
import { expect, it } from "vitest";
import stored from "../../fixtures/stored/links-v1.json";
import { canonicalMask } from "../analysis/mask.ts";
import { readCorpusLink, writeCorpusLink } from "./corpus-link.ts";
import { readSentenceLink, writeSentenceLink } from "./sentence-link.ts";

const text = fc.string({ unit: "binary" });
const head = fc.record({ layer: fc.integer({ min: 1, max: 24 }), head: fc.integer({ min: 1, max: 16 }) });

it("reads back any view that it wrote, after a browser has parsed the address", () => {
  const view = fc.record({
    clean: text,
    noisy: text,
    mask: fc.array(head).map(canonicalMask),
    maskBoth: fc.boolean(),
    head,
  });
  fc.assert(
    fc.property(view, (written) => {
      const { hash } = new URL(writeSentenceLink(written), "https://example.org/");
      expect(readSentenceLink(hash)).toMatchObject({ view: written, problems: [] });
    }),
    { seed: 1 },
  );
});

it("reads any fragment to a view that it can write and read with no complaint", () => {
  const part = fc.oneof(text, fc.constantFrom("&", "=", "%", "mask=", "head=", "v=", "error=", "3.5", "__proto__"));
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const { view } = readSentenceLink(parts.join(""));
      expect(readSentenceLink(writeSentenceLink(view))).toEqual({ view, problems: [] });
    }),
    { seed: 1 },
  );
});

it("reads the stored links of format 1 whole", () => {
  expect(writeSentenceLink(readSentenceLink(stored.sentence).view)).toBe(stored.sentence);
  expect(writeCorpusLink(readCorpusLink(stored.corpus).view)).toBe(stored.corpus);
});

it("knows a link of the page's that is cut anywhere before its revision", () => {
  for (let length = "#v=1&last".length; length < stored.sentence.lastIndexOf("&rev"); length++) {
    expect(readSentenceLink(stored.sentence.slice(0, length)).problems[0]).toContain("damaged");
  }
});

it("keeps what it can of a damaged link, and says what it could not", () => {
  const { view, problems } = readSentenceLink("#v=1&clean=caf%C3&mask=3.5,4&nois");
  expect(view).toMatchObject({ clean: "caf\uFFFD", mask: [{ layer: 3, head: 5 }] });
  expect(problems[0]).toMatch(/damaged.*garbled.*mask=3.5,4.*nois/);
});
