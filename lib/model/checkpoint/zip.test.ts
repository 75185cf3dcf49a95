import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readWhole } from "./byte-source.ts";
import { listZip } from "./zip.ts";

it("finds entries by their ZIP64 fields, behind a comment, and reads an entry's header only with its data", async () => {
  // Python's zipfile wrote it, with its limit for 32 bits set to 4.
  const bytes = new Uint8Array(readFileSync("fixtures/zip64.zip"));
  const offsets = [];
  const read = async (offset, length) => (offsets.push(offset), bytes.slice(offset, offset + length));
  const entries = await listZip({ name: "zip", size: bytes.length, read });
  expect(offsets).not.toContain(entries.get("a/second").range.start);
  const texts = await Promise.all(
    [...entries].map(async ([name, { data }]) => [name, String(Buffer.from(await readWhole(data)))]),
  );
  expect(texts).toEqual([
    ["a/first", "one entry"],
    ["a/second", "and another"],
  ]);
});
