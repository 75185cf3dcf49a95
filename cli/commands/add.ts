import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { addPack, type PackOptions } from "../../lib/model/node/add-pack.ts";
import { addVariant, type VariantOptions } from "../../lib/model/node/add-variant.ts";
import { parseOrigin } from "../../lib/model/node/checkpoint-source.ts";
import { isRun, namesItsBase, openVariantFolder } from "../../lib/model/node/variant-folder.ts";
import type { Manifest } from "../../lib/model/pack/manifest.ts";
import { BASE_VARIANT, splitVariantId } from "../../lib/model/pack/variant.ts";
import { chooseTask, type NamedTask, NO_TARGET } from "../../lib/model/task.ts";
import { isFinished } from "../../lib/paper/node/finetune.ts";
import { learnModel } from "../../lib/study/node/learn-model.ts";
import { openFromFlags, precisionOption, wholeNumber } from "../shared/options.ts";
import { showProgress } from "../shared/progress.ts";

interface Flags extends PackOptions, VariantOptions {
  probes: boolean;
  limit?: number;
}

/** Also gives the languages to learn probes for: a variant's are those that it was trained on. */
async function build(
  hubIdOrFolder: string,
  flags: Flags,
): Promise<{ manifest: Manifest; languages: Partial<NamedTask> }> {
  const options = { ...flags, onProgress: showProgress };
  const { folder } = parseOrigin(hubIdOrFolder);
  if (!flags.base && !flags.variant && !(folder && namesItsBase(folder))) {
    return { manifest: await addPack(hubIdOrFolder, options), languages: flags };
  }
  if (!folder)
    throw new UserError(`${hubIdOrFolder} is not a folder. To add a variant from the hub, download it first.`);
  if (flags.id)
    throw new UserError(`${hubIdOrFolder} is a variant of another model. Name it with --variant, not --id.`);
  const { record } = await openVariantFolder(folder);
  if (isRun(folder) && !(await isFinished(folder))) {
    console.error(`The run in ${hubIdOrFolder} has not reached its last step. This adds its best model so far.`);
  }
  const { source = record?.source, target = record?.target } = flags;
  return { manifest: await addVariant(folder, options), languages: { source, target } };
}

function precisionNote({ embeddings, layers, distanceError }: Manifest): string {
  const matrices = [embeddings.files[0], ...layers].flatMap(({ tensors }) =>
    Object.values(tensors).filter(({ shape }) => shape.length === 2),
  );
  const exact = matrices.filter(({ block }) => !block).length;
  const kept =
    exact > 0
      ? `With ${exact} of its ${matrices.length} matrices kept at fp32, since 8 bits were too coarse for them`
      : "At 8 bits";
  return `${kept}, its distances on trial sentences are within ${distanceError} of fp32 arithmetic.`;
}

async function add(hubIdOrFolder: string, flags: Flags): Promise<void> {
  const { manifest, languages: wanted } = await build(hubIdOrFolder, flags);
  const { id, precision } = manifest;
  const task = chooseTask(manifest, wanted);
  if (manifest.distanceError !== undefined) console.error(precisionNote(manifest));
  if (flags.probes) {
    console.error(`${id} can be used now. Its probes and study follow; if you stop, the same command goes on.`);
    try {
      const setup = await openFromFlags({ model: id, precision, ...task, probes: false });
      await learnModel(setup, { limit: flags.limit, onProgress: showProgress });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`${error.message}\n${id} is added, but its probes or study are unfinished.`, {
        cause: error,
      });
    }
  }
  const usual = { ...chooseTask(manifest, {}), variant: BASE_VARIANT, precision: "int8" };
  const choice = Object.entries({ ...splitVariantId(id), ...task, precision })
    .filter(([flag, value]) => value !== usual[flag as keyof typeof usual])
    .map(([flag, value]) => `--${flag} ${value}`)
    .join(" ");
  const languages = task.target === NO_TARGET ? task.source : `${task.source} to ${task.target}`;
  console.log(`Added ${id}, ${languages}. Choose it in the dashboard, or pass ${choice}.`);
}

export function addCommand(): Command {
  return new Command("add")
    .description("add a model or a fine-tuned variant: build its pack, train its probes and run its study")
    .argument("<model>", "a hub id, with @revision if you like, or a folder that transformers or peft saved")
    .option("--id <id>", "what the dashboard and --model call it (default: the name's last part)")
    .option("--base <id>", `add it as a variant of this model, such as ${DEFAULT_MODEL} (default: the one it names)`)
    .option("--variant <name>", "what the dashboard and --variant call a variant (default: the folder's name)")
    .option("--no-probes", "build the pack only, with no probes and no study")
    .addOption(precisionOption())
    .option("--source <language>", "the language to read (default: English); a new model keeps it as its default")
    .option("--target <language>", "the language to translate into; a new model keeps it as its default")
    .option("--limit <n>", "take only the first n sentences of each corpus", wholeNumber(20))
    .action(add);
}
