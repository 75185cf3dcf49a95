import { Supervisor } from "../../client/supervisor.ts";
import { sweepScratch } from "../../learning/scratch-folder.ts";
import type { Learner } from "../../worker/learner.ts";

/** On WASM always, whose arithmetic the command line can match. */
export const learner = new Supervisor<Learner>(
  () => new Worker(new URL("../../../../workers/learner.ts", import.meta.url)),
  async () => "wasm",
);

/** A browser lets a busy Worker run on for a few seconds after it was ended, and its file is locked until then. */
const SWEEPS = { times: 12, everyMs: 500 };

async function sweepSoon(): Promise<void> {
  for (let sweep = 0; sweep < SWEEPS.times && (await sweepScratch()) > 0; sweep++)
    await new Promise((resolve) => setTimeout(resolve, SWEEPS.everyMs));
}

// However a Worker ends, by a stop or by a crash, its states go with it.
learner.useStatus.subscribe(({ phase }) => void (phase === "idle" && sweepSoon().catch(() => {})));
