import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { errata, scratchFolder } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { TINY_MODELS, tinyExpected, tinyFolder } from "../../testing/tiny-models.ts";

const home = scratchFolder(afterAll);
const run = (...args) => errata(args, { env: { ERRATA_HOME: home } });
const listed = async (id) => JSON.parse((await run("models", "--json")).stdout).models.find((model) => model.id === id);

it.each(TINY_MODELS)("takes %s from add to PyTorch's numbers", async (name) => {
  expect((await run("add", tinyFolder(name), "--no-probes", "--precision", "fp32")).stdout).toContain(
    `--model ${name}`,
  );
  const [expected] = (await tinyExpected(name)).cases;
  const sentences = ["--clean", expected.clean, "--noisy", expected.noisy];
  const { stdout } = await run("analyze", "--model", name, "--precision", "fp32", ...sentences, "--json");
  const { ids, probes, errors } = JSON.parse(stdout);
  expect([ids, probes]).toEqual([expected.ids, {}]);
  for (const measure of ["distance", "influence", "robustness"]) {
    expect(largestDifference(errors[0][measure], expected[measure])).toBeLessThan(1e-4);
  }
});

it.skipIf(!process.env.ERRATA_DATA)("trains probes and a study, and goes on from the last finished stage", async () => {
  const add = (limit = "60") =>
    run("add", tinyFolder("tiny-nllb"), "--id", "french", "--source", "fra_Latn", "--target", "es", "--limit", limit);
  expect(await add()).toMatchObject({ status: 0, stdout: expect.stringContaining("french, fr to es") });
  const { probes, studies } = await listed("french");
  expect([...probes, ...studies]).toMatchObject(Array(2).fill({ name: "default", source: "fr", target: "es" }));

  const [probePath, studyPath] = [probes[0].path, studies[0].path].map((path) => join(home, path));
  const whole = JSON.parse(readFileSync(probePath, "utf8"));
  expect(whole.corpora.train).toMatchObject({ name: "wmt-train-fr", sentences: 60 });
  writeFileSync(probePath, JSON.stringify({ ...whole, probes: { ...whole.probes, prep: undefined } }));
  const written = statSync(studyPath).mtimeMs;
  const { stderr } = await add();
  expect(new Set(stderr.match(/Building|Training \w+/g))).toEqual(new Set(["Training preposition"]));
  expect([JSON.parse(readFileSync(probePath, "utf8")), statSync(studyPath).mtimeMs]).toEqual([whole, written]);

  await add("70");
  expect(JSON.parse(readFileSync(probePath, "utf8")).corpora.train.sentences).toBe(70);
});

it("lists and removes a model", async () => {
  await run("add", tinyFolder("tiny-marian"), "--id", "mine", "--no-probes");
  const { stdout } = await run("models");
  expect(stdout).toMatch(/mine +tiny-marian +2 × 4 +en → de +int8/);
  expect(stdout).toMatch(/errata add facebook\/nllb-200-distilled-600M +2460 MB +CC-BY-NC/);
  expect((await run("models", "remove", "mine")).status).toBe(0);
  expect(await listed("mine")).toBeUndefined();
});

it("says what verify needs when Python is missing", async () => {
  await run("add", tinyFolder("tiny-t5"), "--no-probes");
  const result = await run("verify", "tiny-t5", "--python", join(home, "no-python"));
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/Cannot start .*pip install torch/),
  });
});
