import type { Intervention } from "../model/engine/intervention.ts";
import { type Compared, type Comparer, lineOf, type Run } from "./comparer.ts";
import type { Aligned, FramedWords } from "./counterparts.ts";
import { type Baseline, type Experiment, upTo } from "./experiments.ts";

/** The decoder's rows in a batch: enough that its reference costs little, few enough to stay in the cache. */
const BATCH_ROWS = 320;
/** However long the translation is. */
const FEWEST_RUNS = 4;

/** One pair under one intervention, on which experiments are run. */
export class PairTracer {
  private constructor(
    readonly comparer: Comparer,
    readonly baseline: Baseline,
    readonly passes: Record<"clean" | "noisy", Compared>,
  ) {}

  static async begin(
    comparer: Comparer,
    clean: FramedWords,
    noisy: Aligned,
    intervention: Intervention,
  ): Promise<PairTracer> {
    const reference: Run = { sequence: { ...intervention, ids: clean.ids } };
    const contrast: Run = {
      sequence: { ...intervention, ids: noisy.ids },
      against: { reference, counterparts: noisy.counterparts, tail: noisy.tail },
    };
    const compared = await comparer.compare([contrast], { parts: true, attention: true });
    const passes = { clean: compared.get(reference)!, noisy: compared.get(contrast)! };
    const baseline = {
      clean: { ...clean, ...passes.clean.encoding },
      noisy: { ...noisy, ...passes.noisy.encoding },
      intervention,
    };
    return new PairTracer(comparer, baseline, passes);
  }

  get damage(): number {
    return this.passes.noisy.damage;
  }

  /**
   * The damage that each experiment leaves, in order, a batch at a time. Neighbours that begin at one state share a
   * batch. With `eager`, the first batch that runs a layer of its own is small, so that something shows soon.
   */
  async *inBatches(experiments: readonly Experiment[], eager = false): AsyncGenerator<number[]> {
    const { clean, intervention } = this.baseline;
    const most = Math.max(FEWEST_RUNS, Math.floor(BATCH_ROWS / this.comparer.readout.steps));
    for (let next = 0, isFirst = eager; next < experiments.length;) {
      const { from } = experiments[next];
      const shared: Run = { sequence: { ...intervention, ids: clean.ids }, begun: upTo(clean, from) };
      const batch: (Run | null)[] = [];
      const runs = new Set<Run>();
      for (; experiments[next]?.from === from && runs.size < (isFirst ? FEWEST_RUNS : most); next++) {
        const contrast = experiments[next].make(shared);
        batch.push(contrast);
        for (const run of contrast ? lineOf(contrast) : []) runs.add(run);
      }
      const contrasts = batch.filter((contrast) => contrast !== null);
      const damages = contrasts.length > 0 ? await this.comparer.damages(contrasts) : [];
      isFirst &&= from === 0 && contrasts.length < 2;
      yield batch.map((contrast) => (contrast ? damages.shift()! : this.damage));
    }
  }

  /** The same for lists of experiments, which are run in whatever order batches best. */
  async runAll(lists: readonly (readonly Experiment[])[]): Promise<number[][]> {
    const byState = lists.flat().sort((a, b) => a.from - b.from);
    const damages: number[] = [];
    for await (const batch of this.inBatches(byState)) damages.push(...batch);
    const damageOf = new Map(byState.map((experiment, index) => [experiment, damages[index]]));
    return lists.map((experiments) => experiments.map((experiment) => damageOf.get(experiment)!));
  }
}
