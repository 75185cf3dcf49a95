import { create } from "zustand";
import { type Catalog, parseCatalog } from "../../model/pack/catalog.ts";
import { INDEX_PATH, MODELS_MOUNT } from "../../model/pack/layout.ts";
import { BASE_VARIANT, splitVariantId } from "../../model/pack/variant.ts";
import { DownloadError, fetchParsed } from "../fetch.ts";
import { onHeldChange } from "../hub/changes.ts";
import { readHoldings, withHoldings } from "../hub/held.ts";

export const useCatalog = create<{ catalog: Catalog | null }>(() => ({ catalog: null }));

const ASK_AGAIN_MS = 1000;

let nextFetch: ReturnType<typeof setTimeout> | undefined;

let site: Catalog | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Lists the site's models with all that the browser holds now. In turns, so that an older reading never wins. */
function show(): Promise<Catalog> {
  const shown = turn.then(async () => {
    const catalog = withHoldings(site!, await readHoldings());
    if (JSON.stringify(catalog) !== JSON.stringify(useCatalog.getState().catalog)) useCatalog.setState({ catalog });
    return catalog;
  });
  turn = shown.catch(() => {});
  return shown;
}

export async function fetchCatalog(): Promise<Catalog> {
  const fetched = await fetchParsed(MODELS_MOUNT + INDEX_PATH, parseCatalog);
  if (fetched.models.length === 0) throw new DownloadError("This site has no models.");
  if (!site) onHeldChange(show);
  site = fetched;
  if (site.building.length > 0) askAgain();
  return show();
}

function askAgain(): void {
  clearTimeout(nextFetch);
  nextFetch = setTimeout(() => fetchCatalog().catch(askAgain), ASK_AGAIN_MS);
}

/** The models that this site has, and this browser. Fetched once, or again after a failure and while the server builds variants. */
export async function loadCatalog(): Promise<Catalog> {
  return useCatalog.getState().catalog ?? fetchCatalog();
}

/** The variants that these models have or will have, Base first. */
export function variantsOf({ models, building }: Catalog, bases: readonly string[]): string[] {
  const variants = [...models.map(({ id }) => id), ...building]
    .map(splitVariantId)
    .flatMap(({ model, variant }) => (bases.includes(model) ? [variant] : []));
  return [...new Set(variants)].sort(
    (a, b) => Number(b === BASE_VARIANT) - Number(a === BASE_VARIANT) || a.localeCompare(b),
  );
}

/** Each model once, by its own id, whichever of its variants the site has. */
export function baseModels({ models }: Catalog): string[] {
  return [...new Set(models.map(({ id }) => splitVariantId(id).model))];
}
