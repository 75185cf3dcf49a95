import { create } from "zustand";
import { messageOf } from "../errors.ts";
import { quoted } from "../format.ts";
import { type Catalog, DEFAULT_NAME, type Learned } from "../pack/catalog.ts";
import { DEFAULT_MODEL } from "../pack/default-model.ts";
import { BASE_VARIANT, splitVariantId } from "../pack/variant.ts";
import { PAPER_RUNS } from "../paper/curves.ts";
import type { Study } from "../study/study-file.ts";
import { followAddress, setAddress } from "./address.ts";
import { baseModels, loadCatalog, useCatalog, variantsOf } from "./catalog.ts";
import { notify, notifyOfLink } from "./notices.ts";
import { type CorpusView, readCorpusLink, writeCorpusLink } from "./corpus-link.ts";
import { resolveVariants } from "./resolve.ts";
import { loadStudy } from "./studies.ts";

/** A study that the site has, of one or more variants of a model. */
export interface SiteStudy extends Omit<Learned, "path"> {
  id: string;
  model: string;
  /** By variant. */
  paths: Map<string, string>;
}

/** A study that the user dropped or ran. It lives in this tab alone, so no link names it. */
export interface OwnStudy {
  id: number;
  study: Study;
  shown: boolean;
}

interface CorpusState {
  view: CorpusView;
  siteStudies: SiteStudy[];
  /** Newest first. */
  ownStudies: OwnStudy[];
}

export const useCorpus = create<CorpusState>(() => ({
  view: readCorpusLink("").view,
  siteStudies: [],
  ownStudies: [],
}));

function listStudies({ models }: Catalog): SiteStudy[] {
  const isUsual = ({ model, name }: SiteStudy): number =>
    Number(model === DEFAULT_MODEL) + Number(name === DEFAULT_NAME);
  const byId = new Map<string, SiteStudy>();
  for (const entry of models) {
    const { model, variant } = splitVariantId(entry.id);
    for (const { path, ...study } of entry.studies) {
      const id = `${model}/${study.source}-${study.target}.${study.name}`;
      if (!byId.has(id)) byId.set(id, { ...study, id, model, paths: new Map() });
      byId.get(id)!.paths.set(variant, path);
    }
  }
  return [...byId.values()].sort((a, b) => isUsual(b) - isUsual(a));
}

/** The files of the ticked studies, for the chosen variant and then the compared one. */
export function tickedPaths(
  { studies = [], variant = BASE_VARIANT, compare }: CorpusView,
  siteStudies: SiteStudy[],
): string[] {
  return studies.flatMap((id) => {
    const paths = siteStudies.find((site) => site.id === id)?.paths;
    return [variant, ...(compare ? [compare] : [])].flatMap((name) => paths?.get(name) ?? []);
  });
}

/** The site's first study, and beside it the one of MORPHEUS, which is too slow to be part of it. */
function usualStudies(siteStudies: SiteStudy[]): string[] {
  const first = siteStudies[0]?.id;
  return siteStudies.map(({ id }) => id).filter((id) => id === first || id === first.replace(/\w+$/, "morpheus"));
}

function setView(view: CorpusView): void {
  useCorpus.setState({ view });
  for (const path of tickedPaths(view, useCorpus.getState().siteStudies)) void loadStudy(path);
}

export function changeCorpusView(change: Partial<CorpusView>): void {
  const view = { ...useCorpus.getState().view, ...change };
  setView(view);
  setAddress(writeCorpusLink(view), "push");
}

/** What was switched on last comes first, and is the one that the maps show. */
export function toggleIn(list: "studies" | "paper", ids: readonly string[], id: string): void {
  changeCorpusView({ [list]: ids.includes(id) ? ids.filter((other) => other !== id) : [id, ...ids] });
}

/** Adds a study, or replaces the one with its id. */
export function putOwnStudy(id: number, study: Study): void {
  useCorpus.setState(({ ownStudies }) => ({
    ownStudies: ownStudies.some((own) => own.id === id)
      ? ownStudies.map((own) => (own.id === id ? { ...own, study } : own))
      : [{ id, study, shown: true }, ...ownStudies],
  }));
}

export function toggleOwnStudy(toggled: OwnStudy): void {
  useCorpus.setState(({ ownStudies }) => ({
    ownStudies: [{ ...toggled, shown: !toggled.shown }, ...ownStudies.filter(({ id }) => id !== toggled.id)],
  }));
}

async function openLink(fragment: string): Promise<void> {
  const { view, problems } = readCorpusLink(fragment);
  const catalog = await loadCatalog();
  const siteStudies = listStudies(catalog);
  function keepKnown(what: string, ids: string[] | undefined, known: readonly { id: string }[]): string[] | undefined {
    const kept = ids?.filter((id) => known.some((item) => item.id === id));
    for (const id of ids ?? []) if (!kept!.includes(id)) problems.push(`This site has no ${what} ${quoted(id)}.`);
    return kept?.length || ids?.length === 0 ? kept : undefined;
  }
  const studies = keepKnown("study", view.studies, siteStudies) ?? usualStudies(siteStudies);
  const variants = resolveVariants(view, variantsOf(catalog, baseModels(catalog)), problems);
  const fitted = { ...view, ...variants, studies, paper: keepKnown("paper curve", view.paper, PAPER_RUNS) };
  useCorpus.setState({ siteStudies });
  setView(fitted);
  notifyOfLink(problems);
  if (problems.length === 0) setAddress(writeCorpusLink(fitted), "replace");
}

/** Keeps the view and the address in step, until the function that it gives is called. */
export function followCorpusLink(): () => void {
  const open = (fragment: string): void => void openLink(fragment).catch((error: unknown) => notify(messageOf(error)));
  // A variant that has just been built brings its studies.
  const stops = [followAddress(open), useCatalog.subscribe((_, before) => before.catalog && open(location.hash))];
  return () => stops.forEach((stop) => stop());
}
