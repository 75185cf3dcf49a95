import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { claimFolder } from "./staged-folder.ts";

const STORED = "fixtures/stored/experiment-v1";
const folder = scratchFolder(afterAll);
const recordIn = (place) => JSON.parse(readFileSync(join(place, "settings.json"), "utf8"));

it("goes on in a folder of format 1 with a further test set, and refuses a changed setting by name", async () => {
  cpSync(STORED, folder, { recursive: true });
  await claimFolder(folder, "experiment", { beams: [1], "test news": "a" });
  expect(recordIn(folder).settings).toEqual({ ...recordIn(STORED).settings, "test news": "a" });
  await expect(claimFolder(folder, "experiment", { beams: [1, 5] })).rejects.toThrow("beams was [1], not [1,5]");
});
