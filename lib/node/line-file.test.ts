import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { after, ensureLines } from "./line-file.ts";

async function* letters() {
  yield* "abcd";
}

it("goes on after the last whole line of a killed run, and leaves a finished file alone", async () => {
  const path = join(scratchFolder(onTestFinished), "lines.txt");
  writeFileSync(`${path}.draft`, "A\nB\nhal");
  await ensureLines(path, (done) => after(done, letters()));
  await ensureLines(path, letters);
  expect([readFileSync(path, "utf8"), existsSync(`${path}.draft`)]).toEqual(["A\nB\nc\nd\n", false]);
});
