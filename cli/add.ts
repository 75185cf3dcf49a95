import { Command, Option } from "commander";
import { addPack, type PackOptions } from "../lib/node/add-pack.ts";
import { PRECISIONS } from "../lib/pack/manifest.ts";
import { showProgress } from "./progress.ts";

async function add(hubIdOrFolder: string, flags: PackOptions): Promise<void> {
  const { id } = await addPack(hubIdOrFolder, { ...flags, onProgress: showProgress });
  console.log(`Added ${id}. Choose it in the dashboard, or pass --model ${id}.`);
}

export function addCommand(): Command {
  return new Command("add")
    .description("add a model: build its pack, train its probes and run its study")
    .argument("<model>", "a hub id, with @revision if you like, or a folder that transformers saved")
    .option("--id <id>", "what the dashboard and --model call it (default: the name's last part)")
    .option("--no-probes", "build the pack only, with no probes and no study")
    .addOption(new Option("--precision <precision>", "of the weights").choices(PRECISIONS).default("int8"))
    .option("--source <language>", "the language to translate from (default: English, if the model has it)")
    .option("--target <language>", "the language to translate into; it becomes the model's default")
    .action(add);
}
