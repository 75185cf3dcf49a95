import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { fewestUses } from "../maths/threshold.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { openSetup } from "../sentence/node/open.ts";
import { planCalibration } from "./calibration-plan.ts";
import { falseAlarmsOf } from "./calibration.ts";
import { readSplits } from "./train.ts";

const entries = tabulate(2000, (index) => ({
  kind: "sentence",
  line: index + 1,
  text: `We saw ${index % 10 === 0 ? "an owl" : "the dog"} ${index} times.`,
}));

it("takes from the reserve just the uses that a common word lacks for a threshold, and trains on none of it", async () => {
  const setup = await openSetup({ model: "tiny-marian", models: new ModelFolder("fixtures/stored/models-v1") });
  async function planWith(reserve) {
    const train = { name: "owls", sha256: "", entries: () => entries };
    const splits = await readSplits({ train }, { limit: 400, reserve, seed: 1 });
    const { heldOut, fit, test } = planCalibration(setup, { splits, types: ["article"], seed: 1 });
    const count = (wanted) => heldOut.flatMap(({ uses }) => uses).filter(({ word }) => word === wanted).length;
    return { an: count("an"), the: count("the"), fit, test };
  }
  const [without, fewest] = [await planWith(0), fewestUses(falseAlarmsOf("article"))];
  expect(without.an).toBeLessThan(fewest);
  expect(await planWith(1600)).toEqual({ ...without, an: fewest });
});
