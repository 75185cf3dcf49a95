// A new pair in two tabs that take turns: one shows Base, and one compares a variant with it.

import { interleave, ratios } from "../lib/base/timing.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { ensureShippedVariant } from "../lib/model/node/variants.ts";
import { BASE_VARIANT, variantId } from "../lib/model/pack/variant.ts";
import { openTagger } from "../lib/sentence/node/open.ts";
import { writeSentenceLink } from "../lib/site/links/sentence-link.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { openQuietly, timeLink } from "./painted.ts";
import { report } from "./report.ts";
import { inTab } from "./tab.ts";

const COMPARISON = { variant: "noise-prep", compare: BASE_VARIANT };
const TURNS = { rounds: 40, warmUp: 10 };

const models = new ModelFolder();
await ensureDefaultPack(models);
await ensureShippedVariant(models, variantId(DEFAULT_MODEL, COMPARISON.variant), {});
const pairs = await ntrexPairs(TURNS.rounds + TURNS.warmUp, await openTagger("en"));

await inTab(models, (one) =>
  inTab(models, async (two) => {
    await openQuietly(one.page, one.address);
    await openQuietly(two.page, two.address + writeSentenceLink(COMPARISON));
    const { alone, compared } = await interleave(
      {
        alone: (round) => timeLink(one.page, writeSentenceLink(pairs[round])),
        compared: (round) => timeLink(two.page, writeSentenceLink({ ...pairs[round], ...COMPARISON })),
      },
      TURNS,
    );
    report([
      { name: "One variant, link to painted charts, ms", values: alone, digits: 1 },
      { name: "Two variants, ms", values: compared, digits: 1 },
      { name: "Their ratio", values: ratios(compared, alone), atMost: 2.2 },
      { name: "Private memory of the tab with one, MB", values: [(await one.memory()).own], digits: 0 },
      { name: "With two, MB", values: [(await two.memory()).own], digits: 0 },
    ]);
  }),
);
