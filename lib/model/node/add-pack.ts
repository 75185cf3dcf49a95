import { theOption, UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { textBlueprintOf } from "../build/families/index.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { shippedModelNamed } from "../checkpoint/shipped-models.ts";
import { type Manifest, nameSchema, type Precision } from "../pack/manifest.ts";
import { chooseTask, type NamedTask } from "../task.ts";
import { openSource, type Origin, parseOrigin, recordingFolder } from "./checkpoint-source.ts";
import { ensureDecoder, openAddedCheckpoint } from "./decoder-pack.ts";
import { ModelFolder } from "./model-folder.ts";
import { nodeRuntime, wasmRuntime } from "./runtime.ts";
import { openShippedSource } from "./shipped-source.ts";

export interface PackOptions extends Partial<NamedTask> {
  /** If left out, the last part of the hub id or the folder's path, and any training step. */
  id?: string;
  /** 8-bit if left out. */
  precision?: Precision;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
  onProgress?: OnProgress;
}

type Owner = Pick<Manifest, "id" | "checkpoint" | "revision">;

/** The model that has this id. Case is ignored, as some file systems do, and the default's id is always its own. */
async function ownerOf(models: ModelFolder, wanted: string): Promise<Owner | undefined> {
  const id = [DEFAULT_MODEL, ...models.ids()].find((known) => known.toLowerCase() === wanted.toLowerCase());
  const { repository, revision } = DEFAULT_CHECKPOINT;
  if (id === DEFAULT_MODEL) return { id, checkpoint: repository, revision };
  return id === undefined ? undefined : models.anyManifest(id);
}

/** Pythia keeps its training checkpoints as branches, and several are wanted side by side. */
function defaultId({ name, reference = "" }: Origin): string {
  return name.split("/").at(-1)! + (/^step\d+$/.test(reference) ? `-${reference}` : "");
}

function taken({ id, checkpoint, revision }: Owner): UserError {
  const otherWay = id === DEFAULT_MODEL ? "" : `, or first run: errata models remove ${id}`;
  return new UserError(
    `The id ${id} is taken by ${checkpoint} at revision ${revision.slice(0, 7)}. Choose another with ${theOption("id")}${otherWay}.`,
  );
}

/**
 * Builds the pack of a hub model or a folder, unless that very pack is there already. A model that comes with Errata is
 * taken at its pinned revision, unless another is named.
 */
export async function addPack(hubIdOrFolder: string, options: PackOptions = {}): Promise<Manifest> {
  const { precision = "int8", models = new ModelFolder(), onProgress } = options;
  const origin = parseOrigin(hubIdOrFolder);
  const shipped = origin.folder ? undefined : shippedModelNamed(origin.name);
  if (shipped) origin.name = shipped.repository;
  const id = options.id ?? defaultId(origin);
  if (!nameSchema.safeParse(id).success) {
    throw new UserError(
      `"${id}" cannot be an id. Give one of letters, digits, dots and dashes with ${theOption("id")}.`,
    );
  }

  const owner = await ownerOf(models, id);
  if (owner && owner.id !== id) throw taken(owner);
  if (owner && !origin.folder && !origin.reference && owner.checkpoint === origin.name) {
    // Going on with a hub model needs no network, and keeps to its revision even if the hub has a newer one.
    if (await models.isCurrent(id, precision)) {
      await ensureDecoder(models, { id, precision, onProgress }, () => openAddedCheckpoint(models, id, { onProgress }));
      return models.manifest(id, precision);
    }
    origin.reference = owner.revision;
  }
  const isPinned = shipped && (origin.reference ?? shipped.revision) === shipped.revision;
  const source = await (isPinned ? openShippedSource(shipped, onProgress) : openSource(origin, onProgress));
  if (owner && owner.revision !== source.revision) throw taken(owner);

  await recordingFolder(models, id, origin.folder, async () => {
    if (await models.isCurrent(id, precision)) return ensureDecoder(models, { id, precision, onProgress }, source.open);
    // A second precision keeps the first one's default languages.
    const [sibling] = models.precisions(id);
    const { source: from, target } = sibling ? chooseTask(await models.manifest(id, sibling), {}) : options;
    const languages = { source: from, target };
    // Refuses the architecture, the tokenizer or a language before gigabytes are downloaded.
    await textBlueprintOf(source.files, languages);
    // On the page's runtime, the trial gives the very pack that a page builds.
    const runtimes = { runtime: await nodeRuntime(), trialRuntime: wasmRuntime };
    await models.add(await source.open(), { id, precision, languages, ...runtimes, onProgress });
  });
  return models.manifest(id, precision);
}
