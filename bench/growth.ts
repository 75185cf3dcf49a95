// How the Worker's time on WASM grows with the length of a sentence, and with the size of a model.
// Usage: tsx bench/growth.ts [length|size]

import { table } from "../cli/shared/table.ts";
import { interleave, spread } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { harnessFiles, openHarness, openLab, type TimedLab } from "./harness.ts";
import { ntrexWords, withError } from "./ntrex-pairs.ts";
import { randomModels } from "./random-checkpoint.ts";
import { report } from "./report.ts";
import { inTab } from "./tab.ts";

const LENGTHS = [5, 12, 25, 50, 100];
const SIZES = [
  { layers: 6, heads: 8, width: 512, hidden: 2048 },
  { layers: 12, heads: 12, width: 768, hidden: 3072 },
  { layers: 12, heads: 16, width: 1024, hidden: 4096 },
];
/** In the random models' small vocabulary, about as many tokens as a usual sentence has in a real one. */
const WORDS_FOR_SIZES = 8;
const [WARM_UP, ROUNDS] = [1, 6];
const COLUMNS = ["plain pass, ms", "new pair", "edit", "toggle"];

const words = await ntrexWords();

/** The toggles are spread evenly over the layers. */
async function timeWork(lab: TimedLab, length: number, layers: number): Promise<string[]> {
  const wordsOf = (round: number): string[] => words.slice(200 * round, 200 * round + length);
  const [edit, toggle]: number[][] = [[], []];
  const { plain, analysis } = await interleave(
    {
      plain: (round) => lab.plainPass(withError(wordsOf(round))),
      async analysis(round) {
        const time = await lab.analyze(withError(wordsOf(round)));
        const edited = withError(wordsOf(round), "off");
        edit.push(await lab.analyze(edited));
        const layer = 1 + Math.floor(((round % ROUNDS) * layers) / ROUNDS);
        toggle.push(await lab.analyze({ ...edited, mask: [{ layer, head: 1 }] }));
        return time;
      },
    },
    { rounds: ROUNDS, warmUp: WARM_UP },
  );
  return [plain, analysis, edit.slice(WARM_UP), toggle.slice(WARM_UP)].map((times) => spread(times, 0));
}

async function byLength(): Promise<string[][]> {
  const models = new ModelFolder();
  const { layers } = (await openAnalyzer()).setup.model.manifest.network;
  const rows = [["words", ...COLUMNS]];
  await inTab(
    models,
    async (tab) => {
      const lab = await openLab(await openHarness(tab), models, DEFAULT_MODEL);
      // Fetches every embedding that will be needed, and warms the runtime.
      for (let round = 0; round < WARM_UP + ROUNDS; round++)
        await lab.analyze(withError(words.slice(200 * round, 200 * round + Math.max(...LENGTHS))));
      for (const length of LENGTHS) rows.push([String(length), ...(await timeWork(lab, length, layers))]);
    },
    await harnessFiles(),
  );
  return rows;
}

async function bySize(): Promise<string[][]> {
  const { models, ids } = await randomModels(SIZES);
  const rows = [["layers x width", "million weights", ...COLUMNS, "tab, MB"]];
  for (const [index, { layers, width, hidden }] of SIZES.entries()) {
    await inTab(
      models,
      async (tab) => {
        const times = await timeWork(
          await openLab(await openHarness(tab), models, ids[index]),
          WORDS_FOR_SIZES,
          layers,
        );
        const weights = (layers * width * (4 * width + 2 * hidden)) / 1e6;
        const { now } = await tab.memory();
        rows.push([`${layers} x ${width}`, weights.toFixed(0), ...times, now.toFixed(0)]);
        if (index === SIZES.length - 1)
          report([{ name: "the largest's tab, resident MB", values: [now], digits: 0, atMost: 600 }]);
      },
      await harnessFiles(),
    );
  }
  return rows;
}

if (process.argv[2] !== "size") console.log(table(await byLength()));
if (process.argv[2] !== "length") console.log(table(await bySize()));
