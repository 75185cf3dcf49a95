import { availableParallelism } from "node:os";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { tabulate } from "../../base/arrays.ts";
import { addPack } from "../../model/node/add-pack.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { runStudy } from "../run.ts";
import { withLanes } from "./encoder-lanes.ts";

it.skipIf(availableParallelism() < 2)("gives the study that one encoder gives", async () => {
  const models = new ModelFolder(scratchFolder(afterAll));
  await addPack(tinyFolder("tiny-t5"), { models });
  const setup = await openSetup({ model: "tiny-t5", models });
  async function* entries() {
    yield* tabulate(130, (n) => ({
      kind: "sentence",
      line: n + 1,
      text: `The ${"old ".repeat(n % 7)}dog ${n} is in a box.`,
    }));
  }
  const study = (given) => runStudy(given, { name: "dogs", sha256: "", entries }, { mask: [{ layer: 1, head: 2 }] });
  const expected = await study(setup);
  // So that only the lanes can have encoded.
  await setup.model.encoder.release();
  expect(await withLanes(setup, { sentences: 130, models }, study)).toEqual(expected);
});
