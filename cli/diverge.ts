import { Command } from "commander";
import { evaluateCommand } from "./diverge-evaluate.ts";
import { filterCommand } from "./diverge-filter.ts";
import { tagCommand } from "./diverge-tag.ts";

const SUBCOMMANDS: (() => Command)[] = [tagCommand, filterCommand, evaluateCommand];

export function divergeCommand(): Command {
  const diverge = new Command("diverge").description("semantic divergences in a parallel corpus");
  for (const command of SUBCOMMANDS) diverge.addCommand(command());
  return diverge;
}
