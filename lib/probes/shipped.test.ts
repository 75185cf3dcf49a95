import { expect, it } from "vitest";
import { openCorpus } from "../corpus/node/corpora.ts";
import { detection, emptyConfusion, predictClass } from "../maths/probe.ts";
import { wordState } from "../model/encoding.ts";
import { encodeByLength } from "../model/engine/by-length.ts";
import { openSetup } from "../sentence/node/open.ts";
import { exampleOf } from "./examples.ts";

it.each(["de", "fr"])("the probes for %s reach the F1 of PyTorch's", async (target) => {
  const { article, nounnum, prep } = (await openSetup({ target })).probes;
  expect(Math.max(...article.quality.f1)).toBeGreaterThanOrEqual(0.74);
  expect(Math.max(...nounnum.quality.f1) - nounnum.quality.f1[0]).toBeGreaterThanOrEqual(0.15);
  expect(Math.max(...prep.quality.f1)).toBeGreaterThanOrEqual(0.69);
});

it.skipIf(!process.env.ERRATA_DATA)(
  "the shipped weights give about the F1 stored with them, on new errors",
  async () => {
    const setup = await openSetup();
    const examples = [];
    for await (const entry of (await openCorpus("ntrex")).entries()) {
      if (entry.line % 4 === 0) examples.push(exampleOf({ entry, ordinal: entry.line }, "prep", 99, setup));
    }
    const { states, quality } = setup.probes.prep;
    const confusion = emptyConfusion(2);
    (await encodeByLength(setup.model.encoder, examples)).forEach((encoding, index) => {
      const sentence = { ...examples[index], ...encoding };
      sentence.labels.forEach(
        (label, word) => confusion[label][predictClass(states[4], wordState(sentence, word, 4))]++,
      );
    });
    expect(Math.abs(detection(confusion).f1 - quality.f1[4])).toBeLessThan(0.05);
  },
);
