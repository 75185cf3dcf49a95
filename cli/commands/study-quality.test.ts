import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { tabulate } from "../../lib/base/arrays.ts";
import { errata, scratchFolder } from "../../testing/cli.ts";

const folder = scratchFolder(afterAll);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const english = write("en.txt", "The house is small.\n\nThe dog is in the garden.\nWe like the sea.\n");
const german = write("de.txt", "Das Haus ist klein.\n\nDer Hund ist im Garten.\n\n");

it("scores a study's translations, and adds the causal test with its figures", async () => {
  const [path, figures] = ["study.json", "figures"].map((name) => join(folder, name));
  const study = await errata(["study", english, "--reference", german, "--error", "article", "--out", path]);
  expect(study.stdout).toMatch(/against de.txt, decoded greedily\n.*\n\s+article\s+2\/2\s+100.00 .*\n\s+BLEU\|nrefs:1/);
  expect(study.stderr).toContain("line 4: its reference is blank");
  const before = readJson(path);

  const causal = (corpus) =>
    errata(["causal", path, corpus, "--reference", german, "--heads", "1", "--figures", figures]);
  expect((await causal(english)).stdout).toMatch(/N = 1 others.*1 of highest excess gain.*1 at random/s);
  expect(readJson(path)).toEqual({ ...before, causal: expect.objectContaining({ chosenOn: 1, testedOn: 1 }) });
  const drawn = readdirSync(figures).filter((name) => name.startsWith("causal-"));
  expect(drawn.sort()).toEqual(
    ["chrf-difference", "clean-chrf", "damage", "distance"].map((measure) => `causal-${measure}.svg`),
  );
  for (const name of drawn) expect(readFileSync(join(figures, name), "utf8")).not.toMatch(/NaN|undefined|Infinity/);
  expect(await causal(write("other.txt", "The house is large.\n"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has other contents"),
  });
});

it("analyses what MORPHEUS makes of a sentence", async () => {
  const flags = ["--clean", "The house is small.", "--error", "morpheus", "--reference", "Das Haus ist klein."];
  const { stdout, stderr } = await errata(["analyze", ...flags, "--json"]);
  expect(JSON.parse(stdout).errors[0].kind).toBe("replaced");
  expect(stderr).toMatch(/Clean BLEU 100.0 {2}Das Haus ist klein.\nNoisy BLEU +\d\d?\.\d /);
});

it("trains MORPHEUS probes into a set, which keeps its other types and their corpora", async () => {
  const earlier = readJson("public/probes/t5-small/en-fr.default.json");
  const path = write("probes.json", JSON.stringify(earlier));
  const corpus = write(
    "short.txt",
    ["This one is too long to be taken.", ...tabulate(20, (i) => `${i + 2} dogs`)].join("\n"),
  );
  const train = (target) =>
    errata([
      "probe",
      "train",
      corpus,
      "--error",
      "morpheus",
      "--max-words",
      "3",
      "--epochs",
      "1",
      "--target",
      target,
      "--out",
      path,
    ]);
  expect(await train("de")).toMatchObject({ status: 1, stderr: expect.stringContaining("holds probes of another") });
  expect((await train("fr")).stdout).toContain("Kept its other probes: article, noun number, preposition.");

  const { probes, ...file } = readJson(path);
  const { morpheus, ...others } = probes;
  expect({ ...file, probes: others }).toEqual(earlier);
  expect(morpheus.training.corpora.train).toMatchObject({ name: "short.txt", sentences: 16, maxWords: 3 });
  expect(morpheus.states[0].bias).toHaveLength(1);
});

it.each([
  [["study", english, "--reference", write("one.txt", "Eins.\n")], "en.txt has 4 lines, but one.txt has 1 line"],
  [["study", english, "--beams", "2", "--out", join(folder, "none.json")], "--beams has no effect"],
  [["analyze", "--clean", "An egg.", "--error", "article", "--reference", "Ei"], "Only MORPHEUS uses --reference"],
])("refuses %j", async (args, message) => {
  expect(await errata(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
