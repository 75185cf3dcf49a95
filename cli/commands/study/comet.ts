import type { Command } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { DEFAULT_COMET, openComet } from "../../../lib/model/node/comet.ts";
import type { LearnedScorer } from "../../../lib/model/translate/translating.ts";

export interface CometFlags {
  comet?: string | true;
  cometPython?: string;
}

export function withCometFlags(command: Command): Command {
  return command
    .option("--comet [model]", `add COMET to the scores; needs uv (default model: ${DEFAULT_COMET})`)
    .option("--comet-python <path>", "a Python that has unbabel-comet, in place of uv");
}

export async function withComet<T>(flags: CometFlags, work: (comet?: LearnedScorer) => Promise<T>): Promise<T> {
  if (!flags.comet) {
    if (flags.cometPython) throw new UserError("--comet-python has no effect without --comet.");
    return work();
  }
  console.error("Loading COMET. The first time, that downloads several gigabytes.");
  const comet = await openComet({ model: flags.comet === true ? undefined : flags.comet, python: flags.cometPython });
  try {
    return await work(comet);
  } finally {
    comet.close();
  }
}
