import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_CHECKPOINT } from "../../lib/model/checkpoint/default-model.ts";
import { openCheckpoint } from "../../lib/model/checkpoint/node/checkpoint-folder.ts";
import { downloadCheckpoint } from "../../lib/model/checkpoint/node/hub.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { errata, startErrata } from "../../testing/cli.ts";
import { addressOf } from "../../testing/serve.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";
import { addPerturbedVariant } from "../../testing/variants.ts";

async function succeed(...args: string[]) {
  const { status, stderr } = await errata(args);
  if (status !== 0) throw new Error(stderr);
}

/** Serves a model folder of the tests' own, and exports it. Tests find both through the environment. */
export default async function setUp() {
  process.env.ERRATA_CHECKPOINT ??= await downloadCheckpoint(DEFAULT_CHECKPOINT);
  const home = (process.env.ERRATA_HOME = mkdtempSync(join(tmpdir(), "errata-e2e-")));
  await succeed("analyze", "--clean", "a", "--noisy", "an", "--precision", "fp32");
  for (const name of ["tiny-t5", "tiny-marian", "tiny-gpt2", "tiny-llama", "tiny-bert"])
    await succeed("add", `fixtures/models/${name}`, "--no-probes");
  await succeed("add", "fixtures/models/tiny-nllb", "--no-probes", "--precision", "fp32");
  // An analysis leaves word statistics for the site to serve. The software GPU would take minutes over them.
  for (const flags of [["tiny-t5"], ["tiny-marian"], ["tiny-llama"], ["tiny-nllb", "--precision", "fp32"]]) {
    await succeed("analyze", "--clean", "a", "--noisy", "an", "--model", ...flags);
  }
  const tiny = await openCheckpoint(tinyFolder("tiny-marian"), "tiny-marian", "1");
  await addPerturbedVariant(new ModelFolder(), tiny, "tiny-marian~mine", 0.3);
  process.env.E2E_EXPORT = join(home, "site");
  await succeed(
    "export",
    process.env.E2E_EXPORT,
    "--base",
    "/lab/demo",
    "--model",
    "t5-small,tiny-t5",
    "--no-variants",
    "--divergence",
    "fixtures/taggers/aligned",
  );

  const server = startErrata(["serve", "--port", "0"]);
  process.env.E2E_ADDRESS = await addressOf(server);
  // Rounding to bytes magnifies the last bit, so only the same runtime gives the page's very digits.
  process.env.ERRATA_MATCH = "wasm";
  return () => {
    server.kill();
    rmSync(home, { recursive: true, force: true });
  };
}
