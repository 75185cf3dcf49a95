import { Command } from "commander";
import { sum } from "../../lib/base/arrays.ts";
import { UserError } from "../../lib/base/errors.ts";
import { megabytes } from "../../lib/base/format.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { paperModelsMissing } from "../../lib/model/checkpoint/paper-models.ts";
import { readCatalog } from "../../lib/model/node/catalog.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { checkpointFolder, copyAsSafetensors } from "../../lib/model/node/python-checkpoint.ts";
import { removeModel } from "../../lib/model/node/remove-model.ts";
import { requirePack } from "../../lib/model/node/require-pack.ts";
import type { AvailableModel, CatalogModel, Learned } from "../../lib/model/pack/catalog.ts";
import { allFiles } from "../../lib/model/pack/manifest.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { NO_TARGET, taskKey } from "../../lib/model/task.ts";
import { requireUnused } from "../../lib/node/new-folder.ts";
import { showProgress } from "../shared/progress.ts";
import { table } from "../shared/table.ts";

const KINDS = { causal: "decoder-only", masked: "masked" };

function directions(learned: readonly Learned[]): string {
  const names = learned.map((task) => (task.target === NO_TARGET ? task.source : taskKey(task)));
  return [...new Set(names)].join(",") || "none";
}

/** The columns that a model has before it is built too. */
function facts({ id, checkpoint, kind, layers, heads, sources, targets }: AvailableModel | CatalogModel): string[] {
  const into = targets.length > 4 ? `${targets.length} languages` : targets;
  const languages = kind === "translate" ? `${sources} → ${into}` : `${sources} (${KINDS[kind]})`;
  return [id, checkpoint, `${layers} × ${heads}`, languages];
}

async function describe(models: ModelFolder, model: CatalogModel): Promise<string[]> {
  const { id, precisions } = model;
  const manifests = await Promise.all(precisions.map((precision) => models.manifest(id, precision)));
  const sizes = new Map(manifests.flatMap(allFiles).map(({ sha256, bytes }) => [sha256, bytes]));
  const size = `${(sum([...sizes.values()]) / 1e6).toFixed(1)} MB`;
  const learned = [model.probes, model.studies].map(directions);
  return [...facts(model), String(precisions), size, ...learned];
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const models = new ModelFolder();
  const catalog = await readCatalog(models);
  if (json) return console.log(JSON.stringify(catalog));

  const header = ["id", "checkpoint", "layers × heads", "languages", "precisions", "size", "probes", "studies"];
  const rows = await Promise.all(catalog.models.map((model) => describe(models, model)));
  console.log(rows.length > 0 ? table([header, ...rows]) : `No model yet. ${DEFAULT_MODEL} is built on first use.`);

  const available = catalog.available.map((model) => [...facts(model), `${megabytes(model.bytes)} MB`, model.licence]);
  if (available.length > 0)
    console.log(`\nThese come with their probes, and --model ID downloads one on first use:\n${table(available)}`);

  const missing = paperModelsMissing(catalog.models).map(({ command, megabytes, licence, confirmed }) =>
    confirmed ? [command, `${megabytes} MB`, licence] : [command, `about ${megabytes} MB`, `probably ${licence}`],
  );
  if (missing.length > 0) console.log(`\nThe paper's models that you can add:\n${table(missing)}`);
}

async function remove(id: string): Promise<void> {
  await removeModel(id);
  console.log(`Removed ${id}, with its probes and studies.`);
}

async function copy(id: string, folder: string): Promise<void> {
  if (splitVariantId(id).model !== id) throw new UserError(`${id} is a variant. Only a base can be copied.`);
  requireUnused(folder);
  const models = new ModelFolder();
  const [precision] = models.precisions(id);
  await requirePack(models, id, { precision, onProgress: showProgress });
  const manifest = await models.anyManifest(id);
  await copyAsSafetensors(await checkpointFolder(manifest, models, showProgress), folder);
  console.log(`Wrote the checkpoint of ${id} to ${folder}`);
}

export function modelsCommand(): Command {
  const listCommand = new Command("list")
    .description("list the models on this machine, and those that come with Errata")
    .option("--json", "print the list as JSON")
    .action(list);
  const removeCommand = new Command("remove")
    .description("remove a model, with its probes, its studies and its download")
    .argument("<id>")
    .action(remove);
  const copyCommand = new Command("copy")
    .description("write a model's checkpoint as safetensors, for a PyTorch that refuses its legacy format")
    .argument("<id>")
    .argument("<folder>", "a new folder")
    .action(copy);
  return new Command("models")
    .description("list, copy or remove models")
    .addCommand(listCommand, { isDefault: true })
    .addCommand(copyCommand)
    .addCommand(removeCommand);
}
