import { Command } from "commander";
import { chooseDirection } from "../lib/engine/framing.ts";
import { UserError } from "../lib/errors.ts";
import { addPack, type PackOptions } from "../lib/node/add-pack.ts";
import { learnModel } from "../lib/node/learn-model.ts";

import { openFromFlags, precisionOption, wholeNumber } from "./options.ts";
import { showProgress } from "./progress.ts";

interface Flags extends PackOptions {
  probes: boolean;
  limit?: number;
}

async function add(hubIdOrFolder: string, flags: Flags): Promise<void> {
  const manifest = await addPack(hubIdOrFolder, { ...flags, onProgress: showProgress });
  const { id, precision } = manifest;
  const direction = chooseDirection(manifest, flags);
  if (flags.probes) {
    console.error(`${id} can be used now. Its probes and study follow; if you stop, the same command goes on.`);
    try {
      const setup = await openFromFlags({ model: id, precision, ...direction, probes: false });
      await learnModel(setup, { limit: flags.limit, onProgress: showProgress });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`${error.message}\n${id} is added, but its probes or study are unfinished.`, {
        cause: error,
      });
    }
  }
  const usual = { ...chooseDirection(manifest, {}), precision: "int8" };
  const choice = Object.entries({ model: id, ...direction, precision })
    .filter(([flag, value]) => value !== usual[flag as keyof typeof usual])
    .map(([flag, value]) => `--${flag} ${value}`)
    .join(" ");
  console.log(
    `Added ${id}, ${direction.source} to ${direction.target}. Choose it in the dashboard, or pass ${choice}.`,
  );
}

export function addCommand(): Command {
  return new Command("add")
    .description("add a model: build its pack, train its probes and run its study")
    .argument("<model>", "a hub id, with @revision if you like, or a folder that transformers saved")
    .option("--id <id>", "what the dashboard and --model call it (default: the name's last part)")
    .option("--no-probes", "build the pack only, with no probes and no study")
    .addOption(precisionOption())
    .option(
      "--source <language>",
      "the language to translate from (default: English); a new model keeps it as its default",
    )
    .option("--target <language>", "the language to translate into; a new model keeps it as its default")
    .option("--limit <n>", "take only the first n sentences of each corpus", wholeNumber(20))
    .action(add);
}
