import { Command } from "commander";
import { divergeLearnCommand } from "./diverge-learn.ts";
import { divergeMakeCommand } from "./diverge-make.ts";
import { evaluateCommand } from "./diverge-evaluate.ts";
import { filterCommand } from "./diverge-filter.ts";
import { compareCommand } from "./diverge-compare.ts";
import { measureCommand } from "./diverge-measure.ts";
import { sweepCommand } from "./diverge-sweep.ts";
import { tagCommand } from "./diverge-tag.ts";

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
