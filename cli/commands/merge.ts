import { Command } from "commander";
import { z } from "zod";
import { UserError } from "../../lib/base/errors.ts";
import { readShards } from "../../lib/study/node/shard-file.ts";
import { writeStudy } from "../../lib/study/node/studies.ts";
import { joinSpools, type Spool } from "../../lib/study/rows/node/spool.ts";
import { mergeShards, type ShardFile } from "../../lib/study/sums/merge.ts";
import { openShardSpool, spoolBeside } from "../shared/row-draft.ts";
import { checkExplorerFiles, replaceExplorerFiles, wantsExplorer } from "../shared/row-explorer.ts";
import { checkRowOutputs, type RowFlags, rowPaths, withRowFlags, writeRowOutputs } from "../shared/row-outputs.ts";
import { type OutputFlags, outputPaths, withOutputFlags } from "../shared/study-output.ts";
import { printStudy } from "../shared/study-report.ts";
import { writeFigures } from "./figures.ts";

/** `checksums` are by shard. */
async function joinedRows(checksums: ReadonlyMap<string, string | undefined>, flags: RowFlags): Promise<Spool> {
  const spools: Spool[] = [];
  for (const [shard, checksum] of checksums) {
    const spool = await openShardSpool(shard, checksum);
    const lacking = [
      flags.headRows !== undefined && !spool.heads && "--head-rows",
      flags.states !== undefined && !spool.states && "--states",
      flags.explorer && !spool.explorer && "--explorer",
    ].find(Boolean);
    if (lacking) throw new UserError(`${shard} was run without ${lacking}. Run that shard again with it.`);
    spools.push(spool);
  }
  return joinSpools(spools);
}

async function merge(shards: string[], flags: OutputFlags & RowFlags): Promise<void> {
  const checksums = new Map<string, string | undefined>();
  async function* noted(): AsyncGenerator<ShardFile> {
    for await (const file of readShards(shards)) {
      checksums.set(file.name, z.object({ rows: z.string() }).safeParse(file.json).data?.rows);
      yield file;
    }
  }
  const study = await mergeShards(noted());
  const inputs = [...shards, ...shards.map(spoolBeside)];
  const paths = await outputPaths(flags, study, inputs);
  await checkRowOutputs(flags, paths, { inputs, force: flags.force });
  // Not for --save alone, since the shards may have kept no rows.
  const explorer = wantsExplorer({ explorer: flags.explorer }, study.settings.examples, study.sentences);
  if (explorer) await checkExplorerFiles(paths, { inputs, force: flags.force });
  const rows = explorer || rowPaths(flags).length > 0 ? await joinedRows(checksums, flags) : undefined;
  if (rows) await writeRowOutputs(flags, study, rows);
  const beside = await replaceExplorerFiles(paths, study, explorer ? rows : undefined);
  for (const path of paths) await writeStudy(path, study);
  printStudy(study, [...paths, ...beside, ...rowPaths(flags)], flags);
  if (flags.figures) await writeFigures(study, flags.figures, flags);
}

export function mergeCommand(): Command {
  const command = new Command("merge")
    .description("join the shards of `errata study --shard` into the study that one run gives")
    .argument("<shards...>", "every shard's file, in any order");
  return withRowFlags(withOutputFlags(command)).action(merge);
}
