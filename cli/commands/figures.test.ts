import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { errata, scratchFolder } from "../../testing/cli.ts";

it("draws every group of a study, whatever its corpus calls it", async () => {
  const folder = scratchFolder(onTestFinished);
  const input =
    "clean\tnoisy\ttype\nShe ate an apple.\tShe ate a apple.\t../<b>\nIt is the best.\tIt is best.\t../<b>\n";
  const figures = join(folder, "figures");
  expect(
    (
      await errata(["study", "-", "--mask", "2.3", "--out", join(folder, "study.json"), "--figures", figures], {
        input,
      })
    ).status,
  ).toBe(0);
  expect(readdirSync(folder).sort()).toEqual(["figures", "study.json"]);
  expect(readdirSync(figures)).toEqual(
    expect.arrayContaining(["overview.svg", "article.probe-f1.svg", "missing.distance-word.svg", "b.heads-gain.svg"]),
  );
  for (const name of readdirSync(figures)) {
    const svg = readFileSync(join(figures, name), "utf8");
    expect(svg).toMatch(/^<svg xmlns.*Model: t5-small.*Mask: 2\.3/s);
    expect(svg).not.toMatch(/NaN|undefined|Infinity|<b>/);
  }
});
