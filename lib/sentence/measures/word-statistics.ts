import { z } from "zod";
import { tabulate } from "../../base/arrays.ts";
import { matrix } from "../../base/matrix.ts";
import { wordMean } from "../../model/encoding.ts";
import { readByLength } from "../../model/engine/by-length.ts";
import type { ModelAtTask } from "../../model/model.ts";
import { framedOrdinaryText, oncePerTask } from "../../model/ordinary-text.ts";
import { type Representation, standardisedBy, type WordStatistics } from "./representation.ts";

export const STATISTICS_VERSION = 1;

const fileSchema = z.object({
  version: z.literal(STATISTICS_VERSION),
  revision: z.string(),
  words: z.int(),
  /** By state, then dimension. */
  means: z.array(z.array(z.number())),
  deviations: z.array(z.array(z.number().positive())),
});

export type StatisticsFile = z.infer<typeof fileSchema>;

/** Where one pack's word statistics for one pair of languages are kept. They can always be measured again. */
export interface StatisticsStore {
  read(): Promise<unknown>;
  write?(file: StatisticsFile): Promise<void>;
}

/** What word statistics belong to. */
export interface StatisticsOwner extends ModelAtTask {
  /** Left out, they are measured once for each loaded model. */
  statistics?: StatisticsStore;
}

/** Rounded as they are stored, so that fresh and kept statistics give the same numbers. */
const round = (value: number): number => Number(value.toPrecision(5));

export async function measureStatistics({ model, task }: StatisticsOwner): Promise<StatisticsFile> {
  const sentences = await framedOrdinaryText({ model, task });
  const { layers, width } = model.manifest.network;
  const [sums, squares] = tabulate(2, () => tabulate(layers + 1, () => new Float64Array(width)));
  let words = 0;
  await readByLength(model.encoder, sentences, (encoding, index) => {
    const sentence = { ...sentences[index], ...encoding };
    for (let word = 0; word < sentence.wordTokens.length; word++, words++) {
      for (let state = 0; state <= layers; state++) {
        const values = wordMean(sentence, word, state);
        for (let i = 0; i < width; i++) {
          sums[state][i] += values[i];
          squares[state][i] += values[i] ** 2;
        }
      }
    }
  });
  const deviation = (state: number, i: number): number =>
    Math.sqrt(Math.max(0, squares[state][i] / words - (sums[state][i] / words) ** 2));
  return {
    version: STATISTICS_VERSION,
    revision: model.manifest.revision,
    words,
    means: sums.map((values) => Array.from(values, (total) => round(total / words))),
    // A dimension that never varies is 0 once its mean is taken, whatever it is divided by.
    deviations: sums.map((values, state) => Array.from(values, (_, i) => round(deviation(state, i)) || 1)),
  };
}

/** Kept statistics that are damaged, or of other weights, are as good as none. */
async function keptStatistics({ model, statistics }: StatisticsOwner): Promise<StatisticsFile | undefined> {
  const { revision, network } = model.manifest;
  const { data } = fileSchema.safeParse(await statistics?.read().catch(() => undefined));
  const fits = (states: number[][]): boolean =>
    states.length === network.layers + 1 && states.every(({ length }) => length === network.width);
  return data?.revision === revision && fits(data.means) && fits(data.deviations) ? data : undefined;
}

async function load(owner: StatisticsOwner): Promise<WordStatistics> {
  let file = await keptStatistics(owner);
  if (!file) {
    file = await measureStatistics(owner);
    // A store that is full or read-only costs only the time to measure them again.
    await owner.statistics?.write?.(file).catch(() => {});
  }
  const [means, deviations] = [file.means, file.deviations].map((states) =>
    matrix(states.length, states[0].length, Float32Array.from(states.flat())),
  );
  return { means, deviations };
}

/** The first call may run the encoder over ordinary text. */
export const wordStatisticsFor = oncePerTask(load);

export async function standardisedFor(owner: StatisticsOwner): Promise<Representation> {
  return standardisedBy(await wordStatisticsFor(owner));
}
