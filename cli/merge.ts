import { Command } from "commander";
import { readShards } from "../lib/node/shard-file.ts";
import { checkWritable, writeStudy } from "../lib/node/studies.ts";
import { mergeShards } from "../lib/study/merge.ts";
import { writeFigures } from "./figures.ts";
import { type OutputFlags, outputPaths, withOutputFlags } from "./study-output.ts";
import { printStudy } from "./study-report.ts";

async function merge(shards: string[], flags: OutputFlags): Promise<void> {
  if (flags.out !== undefined) await checkWritable(flags.out, shards);
  const study = await mergeShards(readShards(shards));
  const paths = outputPaths(flags, study.model, study.corpus.name);
  for (const path of paths) await writeStudy(path, study);
  printStudy(study, paths);
  if (flags.figures) await writeFigures(study, flags.figures);
}

export function mergeCommand(): Command {
  const command = new Command("merge")
    .description("join the shards of `errata study --shard` into the study that one run gives")
    .argument("<shards...>", "every shard's file, in any order");
  return withOutputFlags(command).action(merge);
}
