import { create } from "zustand";
import { quoted } from "../../../base/format.ts";
import { DEFAULT_MODEL } from "../../../model/checkpoint/default-model.ts";
import { type Catalog, DEFAULT_NAME, type Learned } from "../../../model/pack/catalog.ts";
import { isHeldId } from "../../../model/pack/held-id.ts";
import { BASE_VARIANT, splitVariantId } from "../../../model/pack/variant.ts";
import { PAPER_RUNS } from "../../../paper/curves.ts";
import { resultOf } from "../../../study/groups.ts";
import { baseModels, loadCatalog, useCatalog, variantsOf } from "../../client/catalog.ts";
import { forgetFailure, offerRetry } from "../../client/failed-downloads.ts";
import { notifyOfLink } from "../../client/notices.ts";
import { loadStudy, useStudies } from "../../client/studies.ts";
import { followAddress, type HistoryMode, setAddress } from "../../links/address.ts";
import { type CorpusView, NO_SELECTION, readCorpusLink, writeCorpusLink } from "../../links/corpus-link.ts";
import { MAX_LIST } from "../../links/list-field.ts";
import type { VariantChoice } from "../../links/sentence-link.ts";
import type { ExplorerView } from "../../links/selection-fields.ts";
import { hubChoiceOf } from "../carried-model.ts";
import { keptAmong, ownStudies } from "../own-work.ts";
import { resolveVariants } from "../resolve.ts";
import { studiesForVariants, usualStudies } from "./usual-studies.ts";

/** A study that the site has, of one or more variants of a model. */
export interface SiteStudy extends Omit<Learned, "path"> {
  id: string;
  model: string;
  /** By variant. */
  paths: Map<string, string>;
}

interface CorpusState {
  view: CorpusView;
  siteStudies: SiteStudy[];
  /** The site's list of models and studies did not arrive. */
  unlisted: boolean;
}

export const useCorpus = create<CorpusState>(() => ({
  view: readCorpusLink("").view,
  siteStudies: [],
  unlisted: false,
}));

/** Apart from the view, so that a brush redraws only what follows it. */
export const useSelection = create<ExplorerView>(() => NO_SELECTION);

function listStudies({ models, available }: Catalog): SiteStudy[] {
  // A site opens on a model that it can also run.
  const isUsual = ({ model, name }: SiteStudy): number =>
    3 * Number(models.some(({ id }) => id === model)) + Number(model === DEFAULT_MODEL) + Number(name === DEFAULT_NAME);
  const byId = new Map<string, SiteStudy>();
  for (const entry of [...models, ...available]) {
    const { model, variant } = splitVariantId(entry.id);
    for (const { path, source, target, name } of entry.studies) {
      const id = `${model}/${source}-${target}.${name}`;
      if (!byId.has(id)) byId.set(id, { source, target, name, id, model, paths: new Map() });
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

/** The file of one of the site's studies, as other models are compared with it. */
export function comparedPath(id: string, siteStudies: SiteStudy[]): string | undefined {
  return siteStudies.find((site) => site.id === id)?.paths.get(BASE_VARIANT);
}

function loadTicked(): Promise<unknown> {
  const { view, siteStudies } = useCorpus.getState();
  const compared = (view.models ?? []).flatMap((id) => comparedPath(id, siteStudies) ?? []);
  return Promise.all([...tickedPaths(view, siteStudies), ...compared].map(loadStudy));
}

/** A view with no hub model of its own carries that of the first of its studies that has one. */
function withCarried(view: CorpusView): CorpusView {
  const { models = [] } = useCatalog.getState().catalog ?? {};
  const carried = [...(view.studies ?? []), ...(view.models ?? [])]
    .map((study) => hubChoiceOf(models.find(({ id }) => id === study.split("/")[0])))
    .find(({ hub }) => hub);
  return view.hub ? view : { ...view, ...carried };
}

function addressOf(view: CorpusView, selection: ExplorerView): string {
  return writeCorpusLink(withCarried(view), selection);
}

export function changeCorpusView(change: Partial<CorpusView>, mode: HistoryMode = "push"): void {
  const view = { ...useCorpus.getState().view, ...change };
  useCorpus.setState({ view });
  // A replacement belongs to one error type.
  if ("group" in change && useSelection.getState().replacement) useSelection.setState({ replacement: undefined });
  void loadTicked();
  setAddress(addressOf(view, useSelection.getState()), mode);
}

/** Shows the rows, unless the change says otherwise. With no `mode`, the address is left for the next change to write. */
export function changeSelection(change: Partial<ExplorerView>, mode: HistoryMode | null = "push"): void {
  useSelection.setState({ explore: true, ...change });
  if (mode) setAddress(addressOf(useCorpus.getState().view, useSelection.getState()), mode);
}

export function chooseVariants(choice: VariantChoice): void {
  const { view, siteStudies } = useCorpus.getState();
  changeCorpusView({ ...choice, studies: view.studies && studiesForVariants(view.studies, siteStudies, choice) });
}

/** What was switched on last comes first, and is the one that the maps show. */
export function toggleIn(list: "studies" | "paper", ids: readonly string[], id: string): void {
  changeCorpusView({ [list]: ids.includes(id) ? ids.filter((other) => other !== id) : [id, ...ids] });
}

/** Puts these first, under an error type that the first of them has. */
export function showOwnStudies(ids: string[], mode: HistoryMode = "push"): void {
  const { own = [], group } = useCorpus.getState().view;
  const hasGroup = group !== undefined && resultOf(ownStudies.find(ids[0])!.work.study, group);
  changeCorpusView(
    { own: [...new Set([...ids, ...own])].slice(0, MAX_LIST), group: hasGroup ? group : undefined },
    mode,
  );
}

export function hideOwnStudies(ids: string[], mode: HistoryMode = "push"): void {
  const own = useCorpus.getState().view.own?.filter((id) => !ids.includes(id));
  changeCorpusView({ own: own?.length ? own : undefined }, mode);
}

/** Only the studies themselves tell which error types there are. */
async function checkGroup(view: CorpusView, problems: string[]): Promise<void> {
  await loadTicked();
  const { group, own = [] } = view;
  if (group === undefined || view !== useCorpus.getState().view) return;
  const ticked = [
    ...own.map((id) => ownStudies.find(id)?.work.study),
    ...tickedPaths(view, useCorpus.getState().siteStudies).map((path) => useStudies.getState()[path]),
  ];
  if (ticked.length > 0 && ticked.every((study) => study && !resultOf(study, group)))
    notifyOfLink([...problems, `No study of this link has the error type ${quoted(group)}, so another is shown.`]);
}

function fitToSite(view: CorpusView, catalog: Catalog, siteStudies: SiteStudy[], problems: string[]): CorpusView {
  function keepKnown(what: string, ids: string[] | undefined, known: readonly { id: string }[]): string[] | undefined {
    const kept = ids?.filter((id) => known.some((item) => item.id === id));
    for (const id of ids?.filter((id) => !kept!.includes(id)) ?? []) {
      problems.push(
        isHeldId(id.split("/")[0])
          ? `The ${what} ${quoted(id)} was run in another browser, and a link cannot carry it. Ask for its file, or run it here.`
          : `This site has no ${what} ${quoted(id)}.`,
      );
    }
    return kept?.length || ids?.length === 0 ? kept : undefined;
  }
  const named = keepKnown("study", view.studies, siteStudies);
  const variants = resolveVariants(view, variantsOf(catalog, baseModels(catalog)), problems);
  // Every link that Errata writes has a version.
  const isFirstVisit = !new URLSearchParams(location.hash.slice(1)).has("v");
  const studies = named ?? studiesForVariants(usualStudies(siteStudies, isFirstVisit), siteStudies, variants);
  // Only the ids of the site's studies have a slash.
  const models = view.models?.filter((id) =>
    id.includes("/")
      ? keepKnown(
          "study",
          [id],
          siteStudies.filter(({ paths }) => paths.has(BASE_VARIANT)),
        )
      : keptAmong([id], [ownStudies], problems),
  );
  return {
    ...view,
    ...variants,
    studies,
    models: models?.length ? models : undefined,
    paper: keepKnown("paper curve", view.paper, PAPER_RUNS),
  };
}

const CATALOG = "the catalog";

/** Without the catalog, the user's own studies are still shown. */
async function openLink(): Promise<void> {
  forgetFailure(CATALOG);
  const [catalog] = await Promise.all([
    loadCatalog().catch((error: unknown) => offerRetry(CATALOG, error, () => void openLink())),
    ownStudies.load(),
  ]);
  // Read only now, since a file may have been dropped meanwhile.
  const { view, selection, problems } = readCorpusLink(location.hash);
  const own = keptAmong(view.own, [ownStudies], problems);
  const siteStudies = catalog ? listStudies(catalog) : [];
  // With the model that the address is about to carry, so that a reload shows the same.
  const fitted = withCarried({ ...(catalog ? fitToSite(view, catalog, siteStudies, problems) : view), own });
  useCorpus.setState({ view: fitted, siteStudies, unlisted: !catalog });
  useSelection.setState(selection);
  notifyOfLink(problems);
  if (!catalog) return;
  if (problems.length === 0) setAddress(addressOf(fitted, selection), "replace");
  await checkGroup(fitted, problems);
}

/** Keeps the view and the address in step, until the function that it gives is called. */
export function followCorpusLink(): () => void {
  const open = (): void => void openLink();
  // A variant that has just been built brings its studies.
  const onCatalog = useCatalog.subscribe((_, before) => (before.catalog || useCorpus.getState().unlisted) && open());
  const stops = [followAddress(open), onCatalog];
  return () => stops.forEach((stop) => stop());
}
