import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../node/home.ts";
import { type Catalog, CATALOG_VERSION, type CatalogModel, type Learned } from "../pack/catalog.ts";
import { explorerPath, learnedFolder, type LearnedKind, MODELS_MOUNT, parseLearnedName } from "../pack/layout.ts";
import { analysableSources } from "../task.ts";
import type { ModelFolder } from "./model-folder.ts";

/** The file on this machine that a site serves at `path`. */
export function localPath(models: ModelFolder, path: string): string {
  return path.startsWith(MODELS_MOUNT)
    ? join(models.root, path.slice(MODELS_MOUNT.length))
    : packagePath("public", path);
}

/** A user's file takes the place of a shipped one of the same name. */
export function listLearned(models: ModelFolder, kind: LearnedKind, id: string): Learned[] {
  const byFile = new Map<string, Learned>();
  for (const folder of [learnedFolder(kind, id), MODELS_MOUNT + learnedFolder(kind, id)]) {
    const local = localPath(models, folder);
    for (const file of existsSync(local) ? readdirSync(local) : []) {
      const learned = parseLearnedName(file);
      if (learned) byFile.set(file, { ...learned, path: `${folder}/${file}` });
    }
  }
  return [...byFile.values()];
}

function listStudies(models: ModelFolder, id: string): CatalogModel["studies"] {
  return listLearned(models, "studies", id).map((study) => {
    const rows = explorerPath(study.path);
    return existsSync(localPath(models, rows)) ? { ...study, rows } : study;
  });
}

async function describeModel(models: ModelFolder, id: string): Promise<CatalogModel> {
  const precisions = models.precisions(id);
  const { checkpoint, revision, network, framing } = await models.manifest(id, precisions[0]);
  const hasDecoder = await Promise.all(precisions.map((precision) => models.isDecoderComplete(id, precision)));
  return {
    id,
    checkpoint,
    revision,
    layers: network.layers,
    heads: network.heads,
    sources: analysableSources(framing),
    targets: Object.keys(framing.targets),
    precisions,
    decoders: precisions.filter((_, index) => hasDecoder[index]),
    probes: listLearned(models, "probes", id),
    studies: listStudies(models, id),
    statistics: listLearned(models, "statistics", id),
  };
}

export async function readCatalog(models: ModelFolder, ids: readonly string[] = models.ids()): Promise<Catalog> {
  const described = await Promise.all(ids.map((id) => describeModel(models, id)));
  return { version: CATALOG_VERSION, models: described, building: [] };
}
