import type { Catalog, CatalogModel, Learned } from "../../model/pack/catalog.ts";
import {
  explorerPath,
  HELD_MOUNT,
  LEARNED_KINDS,
  type LearnedKind,
  parseLearnedName,
} from "../../model/pack/layout.ts";
import { taskKey } from "../../model/task.ts";
import { browserStore } from "./browser-store.ts";
import type { ByteStore } from "./byte-store.ts";
import { HELD_PRECISION, type HeldRecord, readRecord, recordedIds } from "./record.ts";

/** What a browser holds: whole models, and the paths of what was learned in it. */
export interface Holdings {
  models: CatalogModel[];
  paths: string[];
}

function listed({ id, checkpoint, revision, hub, pack }: HeldRecord): CatalogModel[] {
  if (!pack) return [];
  const { bytes, decoder, ...facts } = pack;
  const isWanting = hub && decoder === "wanting";
  const held = {
    bytes: bytes + (isWanting ? hub.encoderBytes : 0),
    ...(hub && { repository: checkpoint, downloadBytes: hub.bytes, licence: hub.licence }),
    ...(isWanting && { decoderBytes: hub.bytes - hub.encoderBytes }),
  };
  const decoders: CatalogModel["decoders"] = decoder === "held" ? [HELD_PRECISION] : [];
  const learned = { probes: [], studies: [], statistics: [] };
  return [{ id, checkpoint, revision, ...facts, precisions: [HELD_PRECISION], decoders, ...learned, held }];
}

/** A store that is forbidden counts as empty. A record that cannot be read is listed among the unfinished. */
export async function readHoldings(store: ByteStore = browserStore): Promise<Holdings> {
  const [ids, ...keys] = await Promise.all(
    [recordedIds(store), ...LEARNED_KINDS.map((kind) => store.keys(`${kind}/`))].map((read) => read.catch(() => [])),
  );
  const records = await Promise.all(ids.map((id) => readRecord(store, id).catch(() => undefined)));
  return {
    models: records.flatMap((record) => (record ? listed(record) : [])),
    paths: keys.flat().map((key) => HELD_MOUNT + key),
  };
}

/** Below this lie `STAMP/FILE`. What was learned on one revision is never listed for another. */
export function learnedPrefix(kind: LearnedKind, { id, revision }: Pick<CatalogModel, "id" | "revision">): string {
  return `${kind}/${id}/${encodeURIComponent(revision)}/`;
}

/** The browser's own takes the place of the site's of the same name, and a newer one that of an older. */
function withLearned(model: CatalogModel, paths: readonly string[]): CatalogModel {
  const lists = LEARNED_KINDS.map((kind) => {
    const own = paths.flatMap((path): (Learned & { rows?: string })[] => {
      const named =
        path.startsWith(HELD_MOUNT + learnedPrefix(kind, model)) && parseLearnedName(path.split("/").at(-1)!);
      const rows = explorerPath(path);
      return named ? [{ ...named, path, ...(paths.includes(rows) && { rows }) }] : [];
    });
    const byName = new Map([...model[kind], ...own].map((one) => [`${taskKey(one)}.${one.name}`, one]));
    return [kind, [...byName.values()]];
  });
  return { ...model, ...Object.fromEntries(lists) };
}

/** The site's model, with a pack or without, that a held one is the very revision of. */
export function siteTwinOf(
  { models, available }: Catalog,
  { revision, held }: CatalogModel,
): Pick<CatalogModel, "id" | "probes" | "studies" | "statistics"> | undefined {
  const twins = [...models.filter((model) => !model.held), ...available];
  return held && twins.find((model) => model.revision === revision);
}

export function withHoldings(site: Catalog, { models, paths }: Holdings): Catalog {
  const held = models.map((model) => {
    const { probes = [], statistics = [] } = siteTwinOf(site, model) ?? {};
    return { ...model, probes, statistics };
  });
  return { ...site, models: [...site.models, ...held].map((model) => withLearned(model, paths)) };
}

/** The models that this browser holds. The page's catalog has them too, with what the site has for them. */
export async function heldModels(): Promise<CatalogModel[]> {
  const { models, paths } = await readHoldings();
  return models.map((model) => withLearned(model, paths));
}
