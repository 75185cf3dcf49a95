import { resolve } from "node:path";
import type { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { writeWhole } from "../../lib/node/files.ts";
import type { Spool } from "../../lib/study/rows/node/spool.ts";
import { encodeStates, STATES_METADATA } from "../../lib/study/rows/node/states-file.ts";
import { checkTableName, columnNamesOf, encodeTable } from "../../lib/study/rows/node/table-formats.ts";
import { errorTable, headTable } from "../../lib/study/rows/tables.ts";
import type { StudyHeader } from "../../lib/study/study-file.ts";
import { checkOutput, type OutputKind, type OutputOptions } from "./outputs.ts";
import type { ExplorerFlags } from "./row-explorer.ts";

export interface RowFlags extends Pick<ExplorerFlags, "explorer"> {
  rows?: string;
  headRows?: string;
  states?: string;
}

export function withRowFlags(command: Command): Command {
  return command
    .option("--rows <file>", "write a row for each error word, as .csv, .jsonl or .parquet")
    .option("--head-rows <file>", "write a row for each error word and head, in the same formats")
    .option("--states <file>", "write the error words' hidden states, as safetensors")
    .option("--explorer", "keep the rows beside the study, for the dashboard's explorer");
}

export function rowPaths({ rows, headRows, states }: RowFlags): string[] {
  return [rows, headRows, states].filter((path) => path !== undefined);
}

function tableKind(name: string, third: string): OutputKind {
  return {
    name,
    recognises: async (start, path) => String((await columnNamesOf(path, start)).slice(0, 3)) === `row,line,${third}`,
  };
}

const KINDS: Record<Exclude<keyof RowFlags, "explorer">, OutputKind> = {
  rows: tableKind("an earlier table of error words", "clean"),
  headRows: tableKind("an earlier table of heads", "type"),
  states: { name: "an earlier file of states", recognises: (text) => text.includes(JSON.stringify(STATES_METADATA)) },
};

/** `others` are the command's other outputs. */
export async function checkRowOutputs(
  flags: RowFlags,
  others: readonly string[],
  options: OutputOptions,
): Promise<void> {
  const all = [...others, ...rowPaths(flags)].map((path) => resolve(path));
  const twice = rowPaths(flags).find((path) => all.indexOf(resolve(path)) !== all.lastIndexOf(resolve(path)));
  if (twice) throw new UserError(`${twice} is named for two outputs. Give each a file of its own.`);
  for (const flag of ["rows", "headRows", "states"] as const) {
    const path = flags[flag];
    if (path === undefined) continue;
    if (flag !== "states") checkTableName(path);
    await checkOutput(path, KINDS[flag], options);
  }
}

export async function writeRowOutputs(
  { rows, headRows, states }: RowFlags,
  study: StudyHeader,
  spool: Spool,
): Promise<void> {
  if (rows !== undefined) await writeWhole(rows, encodeTable(rows, errorTable(study), spool.rows()));
  if (headRows !== undefined) await writeWhole(headRows, encodeTable(headRows, headTable(study), spool.rows()));
  if (states !== undefined) await writeWhole(states, encodeStates(spool));
}
