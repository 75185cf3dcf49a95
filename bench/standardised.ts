import { interleave, ratios, timed } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { measureRepair } from "../lib/sentence/measures/heads.ts";
import { AS_PUBLISHED, type Representation } from "../lib/sentence/measures/representation.ts";
import { measureStatistics, standardisedFor } from "../lib/sentence/measures/word-statistics.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { report } from "./report.ts";

// On the native runtime, where the encoder is fastest and so anything added to it weighs most.

const [WARM_UP, ROUNDS] = [20, 100];

const analyzer = await openAnalyzer();
const { setup } = analyzer;
const standardised = await standardisedFor(setup);
const pairs = await ntrexPairs(WARM_UP + ROUNDS, setup.tagger);

/** One error's passes and measures. With the paper's representation alone, only the last subword is swept. */
function measuring(representations: Representation[]): (round: number) => Promise<number> {
  return (round) => {
    const [clean, noisy] = Object.values(pairs[round]).map((text) => analyzer.read(text, "A sentence"));
    const word = noisy.words.findIndex(({ text }, index) => text !== clean.words[index].text);
    const swept = [noisy.wordTokens[word].slice(representations.length > 1 ? 0 : -1)];
    return timed(async () => {
      const passes = await setup.model.encoder.encode([clean, { ...noisy, swept }]);
      const pair = { clean: { ...clean, ...passes[0] }, noisy: { ...noisy, ...passes[1] } };
      for (const one of representations)
        measureRepair({ ...pair, cleanWord: word, noisyWord: word, swept: 0 }, [], one);
    });
  };
}

const { both, published } = await interleave(
  { both: measuring([AS_PUBLISHED, standardised]), published: measuring([AS_PUBLISHED]) },
  { rounds: ROUNDS, warmUp: WARM_UP },
);
report([
  { name: "both distances / as published alone", values: ratios(both, published), atMost: 1.1 },
  { name: "measuring the word statistics, once, ms", values: [await timed(() => measureStatistics(setup))], digits: 0 },
]);
