import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { addPack } from "../../lib/model/node/add-pack.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";

const home = scratchFolder(afterAll);
beforeAll(() => addPack(tinyFolder("tiny-flan-t5"), { models: new ModelFolder(join(home, "models")), id: "tiny" }));
const tiny = (args, input?) => errata(["translate", "--model", "tiny", ...args], { input, env: { ERRATA_HOME: home } });

it("translates a sentence with the default model", async () => {
  const run = await errata(["translate", "The house is wonderful."]);
  expect(run).toEqual({ status: 0, stdout: "Das Haus ist wunderbar.\n", stderr: "" });
});

it.each([
  ["It was late. We went home.", /several sentences/],
  ["Les enfants jouent dans le jardin avec leurs amis.", /looks like French/],
])("hints that %j is not one English sentence", async (text, hint) => {
  expect(await tiny([text])).toMatchObject({ status: 0, stderr: expect.stringMatching(hint) });
});

it("keeps blank lines in place across windows, and marks a cut translation", async () => {
  const { stdout, stderr } = await tiny(["--file", "-", "--json"], `A frog.\n \n${"\n".repeat(600)}A frog.\n\n`);
  const lines = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ line }) => line)).toEqual(Array.from({ length: 604 }, (_, index) => index + 1));
  expect(lines.filter(({ text }) => text)).toEqual([1, 603].map((line) => ({ ...lines[0], line, cut: true })));
  expect(stderr).toContain("The translation of line 603 is cut: it reached the model's limit of 23 tokens.");
});

it("leaves a line that is too long blank, and translates the others in their places", async () => {
  const { status, stdout, stderr } = await tiny(["--file", "-"], `A frog.\n${"a ".repeat(300)}\nA frog.\n`);
  const [first, ...others] = stdout.split("\n");
  expect([status, first, others]).toEqual([0, expect.stringMatching(/./), ["", first, ""]]);
  expect(stderr).toMatch(/line 2: it has \d+ tokens.*Its translation is left blank.*Could not translate 1 of 3 lines/s);
});

it("passes the mask to the encoder", async () => {
  const [plain, masked] = await Promise.all(
    [[], ["--mask", "1.1,2.2"]].map((flags) => tiny(["A frog.", "--json", ...flags])),
  );
  expect(JSON.parse(masked.stdout).words).not.toEqual(JSON.parse(plain.stdout).words);
});

it.each([
  [[], "", "Give either one sentence"],
  [["Hello.", "--target", "xx"], "", 'no target language "xx". It has: de, fr, ro.'],
  [["Hello.", "--out", "out.txt"], "", "--out goes with --file"],
])("refuses %j before it prints anything", async (args, input, message) => {
  const { status, stdout, stderr } = await tiny(args, input);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});
