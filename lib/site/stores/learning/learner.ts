import { Supervisor } from "../../client/supervisor.ts";
import { sweepScratch } from "../../learning/scratch-folder.ts";
import type { Learner } from "../../worker/learner.ts";

/** On WASM always, whose arithmetic the command line can match. */
export const learner = new Supervisor<Learner>(
  () => new Worker(new URL("../../../../workers/learner.ts", import.meta.url)),
  async () => "wasm",
);

// However a Worker ends, by a stop or by a crash, its states go with it.
learner.useStatus.subscribe(({ phase }) => void (phase === "idle" && sweepScratch()));
