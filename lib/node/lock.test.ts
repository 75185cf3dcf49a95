import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";

const folder = scratchFolder(afterAll);

it("leaves no lock when the process exits in the middle of its work, after writing a file", () => {
  const script = `
    import { writeWhole } from "./dist/lib/node/files.js";
    import { withLock, withSoleUse } from "./dist/lib/node/lock.js";
    const [, folder] = process.argv;
    await writeWhole(folder + "/first", "");
    await withSoleUse(folder, () => withLock(folder + "/first", async () => process.exit(130)));`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script, folder]).status).toBe(130);
  expect(readdirSync(folder)).toEqual(["first"]);
});
