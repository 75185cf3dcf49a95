import { Command, Option } from "commander";
import { findSource } from "../../../lib/corpus/node/corpora.ts";
import { type System, SYSTEMS } from "../../../lib/divergence/experiment/conditions.ts";
import { runComparison } from "../../../lib/divergence/experiment/node/protocols.ts";
import { type CorruptionType, PAPER_CORRUPTIONS } from "../../../lib/divergence/synthetic/types.ts";
import { checkTaggerFolder } from "../../../lib/divergence/tagger/node/packs.ts";
import { corruptionTypesOption, namesAmong, parseShare } from "../../shared/options.ts";
import {
  type ExperimentFlags,
  openTrainingSet,
  planOf,
  reportExperiment,
  withExperimentFlags,
} from "./experiment-plan.ts";

interface Flags extends ExperimentFlags {
  systems?: System[];
  corrupt: number;
  type?: CorruptionType[];
  tags?: string;
  tagger?: string;
}

async function compare(trainingFlags: string[], flags: Flags): Promise<void> {
  const { systems = [...SYSTEMS], type: types = [...PAPER_CORRUPTIONS], corrupt, tagger } = flags;
  const corpus = await openTrainingSet(flags, trainingFlags);
  const tags = flags.tags === undefined ? undefined : { file: await findSource(flags.tags), corpus };
  const plan = await planOf(corpus, trainingFlags, flags);
  await reportExperiment(plan, await runComparison(plan, { systems, corrupt, types, tags, tagger }));
}

export function compareCommand(): Command {
  const command = new Command("compare").description(
    "train the five systems on a corpus with divergences, and measure them; needs training/",
  );
  const tags = new Option("--tags <file>", "the corpus's tags from `errata diverge tag` or `make` (default: tag it)");
  return withExperimentFlags(command)
    .option("--systems <names>", `${SYSTEMS.join(", ")} (default: all)`, namesAmong(SYSTEMS, "systems"))
    .option("--corrupt <share>", "of the pairs to corrupt first, as in 50%", parseShare, 0)
    .addOption(corruptionTypesOption())
    .option("--tagger <folder>", "a tagger that you trained (default: Errata's)", checkTaggerFolder)
    .addOption(tags.conflicts(["corrupt", "tagger"]))
    .action(compare);
}
