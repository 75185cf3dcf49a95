import { Command } from "commander";
import { compareCommand } from "./compare.ts";
import { evaluateCommand } from "./evaluate.ts";
import { filterCommand } from "./filter.ts";
import { divergeLearnCommand } from "./learn.ts";
import { divergeMakeCommand } from "./make.ts";
import { measureCommand } from "./measure.ts";
import { sweepCommand } from "./sweep.ts";
import { tagCommand } from "./tag.ts";

const SUBCOMMANDS: (() => Command)[] = [
  divergeMakeCommand,
  tagCommand,
  filterCommand,
  evaluateCommand,
  compareCommand,
  sweepCommand,
  measureCommand,
  divergeLearnCommand,
];

export function divergeCommand(): Command {
  const diverge = new Command("diverge").description("semantic divergences in a parallel corpus");
  for (const command of SUBCOMMANDS) diverge.addCommand(command());
  return diverge;
}
