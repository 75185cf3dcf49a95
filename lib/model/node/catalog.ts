import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../node/home.ts";
import { SHIPPED_MODELS, type ShippedModel, shippedModelNamed } from "../checkpoint/shipped-models.ts";
import {
  type AvailableModel,
  type Catalog,
  CATALOG_VERSION,
  type CatalogModel,
  type Learned,
} from "../pack/catalog.ts";
import {
  explorerPath,
  LEARNED_KINDS,
  learnedFolder,
  type LearnedKind,
  manifestPath,
  MODELS_MOUNT,
  parseLearnedName,
} from "../pack/layout.ts";
import { parseManifest } from "../pack/manifest.ts";
import { analysableSources } from "../task.ts";
import type { ModelFolder } from "./model-folder.ts";

/** The file on this machine that a site serves at `path`. */
export function localPath(models: ModelFolder, path: string): string {
  return path.startsWith(MODELS_MOUNT)
    ? join(models.root, path.slice(MODELS_MOUNT.length))
    : packagePath("public", path);
}

/** A file of a later folder takes the place of an earlier one of the same name. */
function listFolders(models: ModelFolder, folders: readonly string[]): Learned[] {
  const byFile = new Map<string, Learned>();
  for (const folder of folders) {
    const local = localPath(models, folder);
    for (const file of existsSync(local) ? readdirSync(local) : []) {
      const learned = parseLearnedName(file);
      if (learned) byFile.set(file.replace(/\.gz$/, ""), { ...learned, path: `${folder}/${file}` });
    }
  }
  return [...byFile.values()];
}

/** Whether the id is that of a model that comes with Errata, and the user has given it to other weights. */
function hasOtherWeights(models: ModelFolder, id: string): boolean {
  const [shipped, [precision]] = [shippedModelNamed(id), models.precisions(id)];
  if (!shipped || !precision) return false;
  const { revision, network } = parseManifest(
    JSON.parse(readFileSync(join(models.root, manifestPath(id, precision)), "utf8")),
  );
  return (
    id !== shipped.id ||
    revision !== shipped.revision ||
    network.layers !== shipped.layers ||
    network.heads !== shipped.heads
  );
}

/** A user's file takes the place of a shipped one of the same name. Shipped ones are only for the weights that they came from. */
export function listLearned(models: ModelFolder, kind: LearnedKind, id: string): Learned[] {
  const [shipped, own] = [learnedFolder(kind, id), MODELS_MOUNT + learnedFolder(kind, id)];
  return listFolders(models, hasOtherWeights(models, id) ? [own] : [shipped, own]);
}

function withRows(models: ModelFolder, studies: readonly Learned[]): CatalogModel["studies"] {
  return studies.map((study) => {
    const rows = explorerPath(study.path);
    return existsSync(localPath(models, rows)) ? { ...study, rows } : study;
  });
}

function describeAvailable(models: ModelFolder, { repository, ...facts }: ShippedModel): AvailableModel {
  const [probes, studies, statistics] = LEARNED_KINDS.map((kind) =>
    listFolders(models, [learnedFolder(kind, facts.id)]),
  );
  return { ...facts, checkpoint: repository, probes, studies: withRows(models, studies), statistics };
}

async function describeModel(models: ModelFolder, id: string): Promise<CatalogModel> {
  const precisions = models.precisions(id);
  const { checkpoint, revision, kind, network, framing } = await models.manifest(id, precisions[0]);
  const hasDecoder = await Promise.all(precisions.map((precision) => models.isDecoderComplete(id, precision)));
  return {
    id,
    checkpoint,
    revision,
    kind,
    layers: network.layers,
    heads: network.heads,
    sources: analysableSources(framing),
    targets: Object.keys(framing.targets),
    precisions,
    decoders: precisions.filter((_, index) => hasDecoder[index]),
    probes: listLearned(models, "probes", id),
    studies: withRows(models, listLearned(models, "studies", id)),
    statistics: listLearned(models, "statistics", id),
  };
}

export async function readCatalog(models: ModelFolder, ids: readonly string[] = models.ids()): Promise<Catalog> {
  const described = await Promise.all(ids.map((id) => describeModel(models, id)));
  const available = SHIPPED_MODELS.filter(({ id }) => !ids.includes(id)).map((model) =>
    describeAvailable(models, model),
  );
  return { version: CATALOG_VERSION, models: described, building: [], available, buildsOnRequest: false, hub: null };
}
