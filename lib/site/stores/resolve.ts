import { quoted } from "../../base/format.ts";
import { DEFAULT_MODEL } from "../../model/checkpoint/default-model.ts";
import { describeUnknownHeads, hasHead } from "../../model/mask.ts";
import { type AvailableModel, type Catalog, type CatalogModel, DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { isHeldId, withoutRevision } from "../../model/pack/held-id.ts";
import type { Precision } from "../../model/pack/manifest.ts";
import { BASE_VARIANT, splitVariantId, VARIANT_MARK, variantId } from "../../model/pack/variant.ts";
import { forTask, NO_TARGET } from "../../model/task.ts";
import { knownLanguage } from "../../text/languages.ts";
import { splitWords } from "../../text/words.ts";
import { whyNoPatch } from "../../tracing/patch.ts";
import { baseModels, variantsOf } from "../client/catalog.ts";
import { IN_BROWSER, PROBES_ELSEWHERE } from "../learning/kept-name.ts";
import { NO_HUB } from "../links/hub-fields.ts";
import type { ModelChoice, SentenceView, VariantChoice } from "../links/sentence-link.ts";
import type { SetupChoice } from "../worker/pack-host.ts";
import type { PackChoice } from "../worker/worker-host.ts";
import { findCarried, hubChoiceOf, type LinkedModel } from "./carried-model.ts";

const REVISION_CHARACTERS = 8;

/** What a Worker needs to run one variant. */
export interface Runnable {
  entry: CatalogModel;
  pack: PackChoice;
  setup: SetupChoice;
}

/** A choice, fitted to what the site has. */
export interface Resolved extends Runnable {
  compared: Runnable | null;
  /** The id of a chosen model or variant that is not built yet. Nothing can run until it is. */
  awaited: string | undefined;
  /** The chosen model, if it comes with Errata and the site has yet to get it. */
  absent: AvailableModel | undefined;
  /** The chosen model, if this browser must first download it. The usual model then stands in for all else here. */
  linked?: LinkedModel;
  /** What else can be chosen: in a comparison, what both variants have. */
  precisions: Precision[];
  probeNames: string[];
  /** The site has its decoder too. */
  translates: boolean;
  /** The download that a held translator needs before it translates. */
  decoderBytes: number | undefined;
  /** The same as a link holds it. */
  choice: ModelChoice;
  /** What had to be changed, for the user. */
  problems: string[];
}

export function shortRevision(revision: string): string {
  return revision.slice(0, REVISION_CHARACTERS);
}

/** What is wanted if it is known. Otherwise the usual one or the first, and `problems` is told. */
function choose<T extends string>(
  problems: string[],
  what: string,
  wanted: T | undefined,
  known: readonly T[],
  usual?: T,
): T {
  if (wanted !== undefined && known.includes(wanted)) return wanted;
  const fallback = usual && known.includes(usual) ? usual : known[0];
  if (wanted !== undefined)
    problems.push(`This site has no ${what} ${quoted(wanted)}, so it shows ${quoted(fallback)}.`);
  return fallback;
}

/** Keeps to the `known` variants, and compares none with itself. */
export function resolveVariants(wanted: VariantChoice, known: readonly string[], problems: string[]): VariantChoice {
  const variant = choose(problems, "variant", wanted.variant, known);
  const compare = known.find((other) => other === wanted.compare);
  if (compare !== wanted.compare) problems.push(`This site has no variant ${quoted(wanted.compare!)} to compare with.`);
  return {
    variant: variant === BASE_VARIANT ? undefined : variant,
    compare: compare === variant ? undefined : compare,
  };
}

/** What every list has; failing that, the first list. */
function shared<T>([first, ...others]: T[][]): T[] {
  const common = first.filter((item) => others.every((list) => list.includes(item)));
  return common.length > 0 ? common : first;
}

/** A model that has no default probes shows those that this browser trained. */
function usualFirst(probeNames: string[]): string[] {
  const usual = [DEFAULT_NAME, IN_BROWSER].find((name) => probeNames.includes(name)) ?? DEFAULT_NAME;
  return [...new Set([usual, ...probeNames])];
}

/** The model that a site opens with. */
export function usualModel(catalog: Catalog): string {
  return choose([], "model", undefined, baseModels(catalog), DEFAULT_MODEL);
}

/** The change to another model, which leaves behind all that was chosen of the last. */
export function anotherModel(model: string): ModelChoice {
  return {
    ...NO_HUB,
    model,
    variant: undefined,
    compare: undefined,
    precision: "int8",
    source: undefined,
    target: undefined,
  };
}

/** What is known of a model before it is built. */
function unbuilt(model: AvailableModel): CatalogModel {
  return { ...model, precisions: ["int8"], decoders: [], probes: [], statistics: [] };
}

/** A folder's model may be here under another name. Failing that it gives way to the usual one, and `problems` is told. */
function heldOrNothing(id: string | undefined, catalog: Catalog, problems: string[]): string | undefined {
  if (id === undefined || !isHeldId(id) || baseModels(catalog).includes(id)) return id;
  const start = id.slice(withoutRevision(id).length + 1);
  const copy = catalog.models.find((model) => model.revision.startsWith(start) && !model.id.includes(VARIANT_MARK));
  if (copy) return copy.id;
  const remedy = catalog.hub ? " If you have the folder, add it under “Model”." : "";
  problems.push(
    `This browser does not hold ${quoted(id)}, so it shows ${quoted(usualModel(catalog))}. A link cannot carry a model from a folder.${remedy}`,
  );
  return undefined;
}

export function resolveModel(given: ModelChoice, catalog: Catalog): Resolved {
  const { model, linked } = findCarried(given, catalog);
  // Nothing is known of it yet, so all that was chosen of it is kept.
  if (linked)
    return { ...resolveHere({ precision: "int8" }, catalog, []), linked, awaited: linked.repository, choice: given };
  const problems: string[] = [];
  const here = heldOrNothing(model, catalog, problems);
  const isSame = here === given.model;
  return resolveHere({ ...given, model: here, revision: isSame ? given.revision : undefined }, catalog, problems);
}

function resolveHere(wanted: ModelChoice, catalog: Catalog, problems: string[]): Resolved {
  const { models } = catalog;
  const absent = catalog.available.find(({ id }) => id === wanted.model);
  const model = absent?.id ?? choose(problems, "model", wanted.model, baseModels(catalog), DEFAULT_MODEL);
  const variants = absent ? [BASE_VARIANT] : variantsOf(catalog, [model]);
  const { variant, compare } = resolveVariants(wanted, variants, problems);
  const ids = [variantId(model, variant), ...(compare ? [variantId(model, compare)] : [])];
  const awaited = ids.find((id) => !models.some((built) => built.id === id));
  // Until it is built, a variant is known only to have its model's shape and languages.
  const sibling = absent ? unbuilt(absent) : models.find(({ id }) => splitVariantId(id).model === model)!;
  const entries = ids.map((id) => models.find((built) => built.id === id) ?? { ...sibling, id, studies: [] });
  const [entry] = entries;

  const linked = [wanted.revision, wanted.comparedRevision];
  const linkedIds = [wanted.variant, wanted.compare].map((name) => variantId(wanted.model ?? model, name));
  const [revision, comparedRevision] = entries.map(({ id, revision: current }, index) => {
    if (awaited) return linked[index];
    if (id === linkedIds[index] && !current.startsWith(linked[index] ?? "")) {
      problems.push(
        `This link was made with revision ${quoted(linked[index]!)} of ${id}; this site has ${quoted(shortRevision(current))}. The numbers may differ.`,
      );
    }
    return shortRevision(current);
  });

  const precisions = shared(entries.map((each) => each.precisions));
  // 8 bits is what an absent key means, so a model that has only fp32 is no surprise.
  const wantedPrecision = wanted.precision === "int8" ? undefined : wanted.precision;
  const precision = choose(
    problems,
    compare ? "pack for both variants of precision" : `${ids[0]} pack of precision`,
    wantedPrecision,
    precisions,
    "int8",
  );
  const source = choose(problems, "source language", wanted.source, entry.sources);
  const hasTarget = entry.kind === "translate";
  const target = hasTarget ? choose(problems, "target language", wanted.target, entry.targets) : NO_TARGET;
  if (!hasTarget && (wanted.target ?? target) !== target)
    problems.push(`${model} does not translate, so the target language ${quoted(wanted.target!)} is left out.`);
  const available = entries.map((each) => forTask(each.probes, { source, target }));
  const probeNames = shared(available.map((list) => usualFirst(list.map(({ name }) => name))));
  const isElsewhere = wanted.probes === IN_BROWSER && !available[0].some(({ name }) => name === IN_BROWSER);
  if (isElsewhere) problems.push(PROBES_ELSEWHERE);
  const probes = choose(problems, "probes named", isElsewhere ? undefined : wanted.probes, probeNames);

  const [chosen, compared = null] = entries.map((each, index): Runnable => {
    const pack = { model: each.id, precision: each.precisions.includes(precision) ? precision : each.precisions[0] };
    const statistics = forTask(each.statistics, { source, target }).find(({ name }) => name === pack.precision);
    const probesPath = available[index].find(({ name }) => name === probes)?.path;
    return { entry: each, pack, setup: { source, target, probes: probesPath, statistics: statistics?.path } };
  });
  const carried = hubChoiceOf(entry);
  return {
    ...chosen,
    compared,
    awaited,
    absent,
    precisions,
    probeNames,
    translates: entry.decoders.includes(precision),
    decoderBytes: catalog.hub ? entry.held?.decoderBytes : undefined,
    choice: {
      ...carried,
      model,
      variant,
      compare,
      revision: carried.revision ?? revision,
      comparedRevision,
      precision,
      source: entry.sources.length > 1 ? source : undefined,
      target: hasTarget ? target : undefined,
      probes: probes === DEFAULT_NAME ? undefined : probes,
    },
    problems,
  };
}

/** Also drops the heads that the model lacks, and a patch that cannot be made. */
export function resolveView(wanted: SentenceView, catalog: Catalog): { resolved: Resolved; view: SentenceView } {
  const resolved = resolveModel(wanted, catalog);
  if (resolved.linked) return { resolved, view: wanted };
  const { entry, choice, problems } = resolved;
  const { mask, head, patch, noisy = "" } = wanted;
  const unknownHeads = describeUnknownHeads(entry, head ? [...mask, head] : mask);
  const unknownPatch =
    patch && whyNoPatch(patch, entry, splitWords(noisy, knownLanguage(resolved.setup.source)).length);
  return {
    resolved: {
      ...resolved,
      problems: [...problems, ...[unknownHeads, unknownPatch].flatMap((problem) => problem || [])],
    },
    view: {
      ...wanted,
      ...choice,
      // The same array if nothing is dropped, so that typing does not redraw what depends on it.
      mask: unknownHeads ? mask.filter((masked) => hasHead(entry, masked)) : mask,
      head: head && hasHead(entry, head) ? head : undefined,
      patch: unknownPatch ? undefined : patch,
    },
  };
}
