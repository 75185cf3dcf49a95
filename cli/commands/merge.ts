import { Command } from "commander";
import { readShards } from "../../lib/study/node/shard-file.ts";
import { writeStudy } from "../../lib/study/node/studies.ts";
import { mergeShards } from "../../lib/study/sums/merge.ts";
import { type OutputFlags, outputPaths, withOutputFlags } from "../shared/study-output.ts";
import { printStudy } from "../shared/study-report.ts";
import { writeFigures } from "./figures.ts";

async function merge(shards: string[], flags: OutputFlags): Promise<void> {
  const study = await mergeShards(readShards(shards));
  const paths = await outputPaths(flags, study, shards);
  for (const path of paths) await writeStudy(path, study);
  printStudy(study, paths, flags);
  if (flags.figures) await writeFigures(study, flags.figures, flags);
}

export function mergeCommand(): Command {
  const command = new Command("merge")
    .description("join the shards of `errata study --shard` into the study that one run gives")
    .argument("<shards...>", "every shard's file, in any order");
  return withOutputFlags(command).action(merge);
}
