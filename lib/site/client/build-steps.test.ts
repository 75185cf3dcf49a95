import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import type { Progress } from "../../base/progress.ts";
import { addPack } from "../../model/node/add-pack.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { advance, NOT_BEGUN } from "./build-steps.ts";

const models = new ModelFolder(scratchFolder(afterAll));

function placesOf(reports: Progress[]) {
  let place = NOT_BEGUN;
  return reports.map((progress) => (place = advance(place, progress)));
}

const whole = (stage: string): Progress[] => [1, 2].map((done) => ({ stage, done, total: 2, unit: "items" }));

it("knows every stage of a real build, and fills one bar with them", async () => {
  const reports = whole("Downloading o/m");
  await addPack(tinyFolder("tiny-gpt2"), { models, onProgress: (progress) => reports.push(progress) });
  const places = placesOf(reports);
  expect(reports.filter(({ stage }, index) => places[index].begun.stage !== stage)).toEqual([]);
  expect([...new Set(places.map(({ step }) => step))]).toEqual(["get", "check", "build"]);
  expect(places.at(-1).share).toBeGreaterThan(0.9);
});

it("moves on with each further try, and stands still during a wait", () => {
  const tries = [3, 7, 9].flatMap((count) => whole(`Measuring again, with ${count} of its matrices at full precision`));
  const places = placesOf([...tries, ...whole("Building the int8 pack")]);
  places.slice(1).forEach(({ share }, index) => expect(share).toBeGreaterThan(places[index].share));
  expect(advance(places[0], whole("The hub is busy")[0])).toEqual({ ...places[0], label: "The hub is busy" });
});
