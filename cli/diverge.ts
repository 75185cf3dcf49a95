import { Command } from "commander";

const SUBCOMMANDS: (() => Command)[] = [];

export function divergeCommand(): Command {
  const diverge = new Command("diverge").description("semantic divergences in a parallel corpus");
  for (const command of SUBCOMMANDS) diverge.addCommand(command());
  return diverge;
}
