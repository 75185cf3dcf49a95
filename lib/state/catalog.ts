import { create } from "zustand";
import { type Catalog, parseCatalog } from "../pack/catalog.ts";
import { INDEX_PATH, MODELS_MOUNT } from "../pack/layout.ts";
import { DownloadError, fetchParsed } from "../web/site.ts";

export const useCatalog = create<{ catalog: Catalog | null }>(() => ({ catalog: null }));

/** The models that this site has. Fetched once, or again after a failure. */
export async function loadCatalog(): Promise<Catalog> {
  const catalog = useCatalog.getState().catalog ?? (await fetchParsed(MODELS_MOUNT + INDEX_PATH, parseCatalog));
  if (catalog.models.length === 0) throw new DownloadError("This site has no models.");
  useCatalog.setState({ catalog });
  return catalog;
}
