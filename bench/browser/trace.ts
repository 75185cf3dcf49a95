// Times the tracer's steps in a Worker of their own, on WASM.

import { expose } from "comlink";
import { interleave, timed } from "../../lib/base/timing.ts";
import { openAnalyzer } from "../../lib/face/open-site.ts";
import { frameText } from "../../lib/model/model.ts";
import type { Translator } from "../../lib/model/translate/translator.ts";
import { Comparer } from "../../lib/tracing/comparer.ts";
import { alignWith } from "../../lib/tracing/counterparts.ts";
import { patching } from "../../lib/tracing/experiments.ts";
import { PairTracer } from "../../lib/tracing/pair-tracer.ts";
import { alongTranslation } from "../../lib/tracing/readout.ts";

async function time(
  site: string,
  pairs: { clean: string; noisy: string }[],
): Promise<Record<"plain" | "damage" | "firstCells", number[]>> {
  const analyzer = await openAnalyzer({ site, probes: false });
  const translations = await analyzer.translate(
    pairs.map(({ clean }) => clean),
    { beams: 1 },
  );
  const forcing = await (analyzer["translator"] as Translator).forcing();
  const framed = pairs.map(({ clean, noisy }) => [clean, noisy].map((text) => frameText(analyzer.setup, text)));
  function begin(round: number): Promise<PairTracer> {
    const [[clean, noisy], { ids }] = [framed[round % pairs.length], translations[round % pairs.length]];
    return PairTracer.begin(
      new Comparer(alongTranslation(forcing, ids)),
      clean,
      alignWith({ ...clean, language: "en" }, noisy),
      {},
    );
  }
  return interleave(
    {
      plain: (round) => timed(() => analyzer.setup.model.encoder.encode(framed[round % pairs.length])),
      damage: (round) => timed(() => begin(round)),
      async firstCells(round) {
        const tracer = await begin(round);
        const { baseline } = tracer;
        const cells = [0, 1].flatMap((state) =>
          baseline.noisy.words.map((_, word) => patching(baseline, { state, word })),
        );
        // The embedding's row comes first, and is all but free.
        return timed(async () => {
          const batches = tracer.inBatches(cells, true);
          for (let done = 0; done <= cells.length / 2;) done += ((await batches.next()).value as number[]).length;
        });
      },
    },
    { rounds: 12, warmUp: 3 },
  );
}

const timer = { time };
export type TraceTimer = typeof timer;
expose(timer);
