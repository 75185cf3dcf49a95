import { expect, it } from "vitest";
import { errata } from "../../../testing/cli.ts";

const PAIR = ["--clean", "Two dogs bark.", "--noisy", "Two dog bark."];
const trace = (...args) => errata(["trace", ...args]);

it("prints the damage and the maps as JSON, with a patched translation", async () => {
  const { status, stdout, stderr } = await trace(
    ...PAIR,
    "--json",
    "--maps",
    "words,knockouts",
    "--patch",
    "emb:2",
    "--mask",
    "6.*",
  );
  expect(status, stderr).toBe(0);
  const { damage, unmaskedDamage, patched, knockedOut, patchedHeads, patchedTranslation } = JSON.parse(stdout);
  expect(damage).not.toBe(unmaskedDamage);
  expect(patched).toHaveLength(7);
  expect(patched[0]).toEqual([damage, 0, damage, damage]);
  expect(knockedOut[5]).toEqual(new Array(8).fill(damage));
  expect(knockedOut[4]).not.toContain(damage);
  expect(patchedHeads).toBeNull();
  const clean = await errata(["translate", PAIR[1], "--beams", "1", "--mask", "6.*"]);
  expect(patchedTranslation).toEqual({ patch: "0:2", text: clean.stdout.trim() });
});

it("reads each chart in words", async () => {
  const { stdout } = await trace(...PAIR, "--maps", "words");
  for (const part of [
    /does [\d.]+ nats of damage/,
    /Patching “dog” restores 100%/,
    /2 dog +1\.00/,
    /The decoder reads the place of “dog”/,
  ])
    expect(stdout).toMatch(part);
  expect(stdout).not.toContain("protect");
});

it.each([
  [["trace", ...PAIR, "--patch", "3:9"], "no patch 3:9"],
  [["trace", ...PAIR, "--patch", "3.*"], "Write state:word"],
  [["trace", ...PAIR, "--maps", "heads"], "The maps are: words, knockouts, parts"],
  [["analyze", ...PAIR, "--ablation", "mean"], "--ablation has no effect without --mask"],
])("refuses %j", async (args, message) => {
  const { status, stderr } = await errata(args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
