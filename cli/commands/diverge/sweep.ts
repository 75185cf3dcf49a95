import { Command, Option } from "commander";
import { sweepConditions } from "../../../lib/divergence/experiment/conditions.ts";
import { runSweep } from "../../../lib/divergence/experiment/node/protocols.ts";
import { PAPER_CORRUPTIONS, type PaperCorruption } from "../../../lib/divergence/synthetic/types.ts";
import { corruptionTypesOption, parseShare } from "../../shared/options.ts";
import {
  type ExperimentFlags,
  openTrainingSet,
  planOf,
  reportExperiment,
  withExperimentFlags,
} from "./experiment-plan.ts";

const USUAL_SHARES = [0.1, 0.2, 0.5, 0.7, 1];

interface Flags extends ExperimentFlags {
  type?: PaperCorruption[];
  shares: number[];
}

async function sweep(trainingFlags: string[], flags: Flags): Promise<void> {
  const plan = await planOf(await openTrainingSet(flags, trainingFlags), trainingFlags, flags);
  await reportExperiment(plan, await runSweep(plan, sweepConditions(flags.type ?? PAPER_CORRUPTIONS, flags.shares)));
}

export function sweepCommand(): Command {
  const command = new Command("sweep").description(
    "train on a corpus corrupted by each type at each share, and measure the harm; needs training/",
  );
  const shares = new Option("--shares <shares>", "of the pairs to corrupt, beside none")
    .argParser((text) => text.split(",").map((share) => parseShare(share.trim())))
    .default(USUAL_SHARES, USUAL_SHARES.map((share) => `${100 * share}%`).join(","));
  return withExperimentFlags(command).addOption(corruptionTypesOption()).addOption(shares).action(sweep);
}
