import type { Catalog, CatalogModel } from "../../model/pack/catalog.ts";
import { VARIANT_MARK } from "../../model/pack/variant.ts";
import { type HubChoice, NO_HUB } from "../links/hub-fields.ts";
import type { ModelChoice } from "../links/sentence-link.ts";

/** A hub model that a link names, and that neither the site nor this browser has. */
export interface LinkedModel {
  repository: string;
  revision?: string;
  /** Of its whole download, unless the link does not say. */
  bytes?: number;
}

/** What a link needs to carry a model. The site's own need nothing, and a folder's cannot be carried. */
export function hubChoiceOf(entry: CatalogModel | undefined): HubChoice {
  const { repository, downloadBytes } = entry?.held ?? {};
  return repository ? { hub: repository, size: downloadBytes, revision: entry!.revision } : NO_HUB;
}

function isFrom(entry: CatalogModel, { repository, revision = "" }: LinkedModel): boolean {
  // A site lists a folder's model by the folder's name, which only a revision tells from a hub name with no owner.
  const source = entry.held ? entry.held.repository : (revision || repository.includes("/")) && entry.checkpoint;
  return (
    Boolean(source && source.toLowerCase() === repository.toLowerCase()) &&
    entry.revision.startsWith(revision) &&
    !entry.id.includes(VARIANT_MARK)
  );
}

/** The id that a choice stands for here, or else the hub model that must be downloaded first. */
export function findCarried(
  { model, hub, revision, size }: ModelChoice,
  catalog: Catalog,
): { model?: string; linked?: LinkedModel } {
  const shipped = catalog.available.find(({ id }) => id === model);
  const linked: LinkedModel | undefined = hub
    ? { repository: hub, revision: revision || undefined, bytes: size }
    : shipped && { repository: shipped.checkpoint, revision: shipped.revision, bytes: shipped.bytes };
  if (!linked) return { model };
  const copies = catalog.models.filter((entry) => isFrom(entry, linked));
  const copy = copies.find(({ id }) => id === model) ?? copies.find(({ held }) => held) ?? copies[0];
  if (copy) return { model: copy.id };
  return hub || (catalog.hub && !catalog.buildsOnRequest) ? { linked } : { model };
}
