import { describeUnknownHeads, hasHead } from "../analysis/mask.ts";
import { quoted } from "../format.ts";
import { type Catalog, type CatalogModel, DEFAULT_NAME, forDirection } from "../pack/catalog.ts";
import { DEFAULT_MODEL } from "../pack/default-model.ts";
import type { PackChoice, SetupChoice } from "../web/pack-host.ts";
import type { ModelChoice, SentenceView } from "./permalink.ts";

const REVISION_CHARACTERS = 8;

/** A choice, fitted to what the site has. */
export interface Resolved {
  entry: CatalogModel;
  pack: PackChoice;
  setup: SetupChoice;
  /** The site has its decoder too. */
  translates: boolean;
  /** The same as a link holds it. */
  choice: ModelChoice;
  /** What had to be changed, for the user. */
  problems: string[];
}

export function shortRevision(revision: string): string {
  return revision.slice(0, REVISION_CHARACTERS);
}

export function resolveModel(wanted: ModelChoice, { models }: Catalog): Resolved {
  const problems: string[] = [];
  function choose<T extends string>(what: string, value: T | undefined, known: readonly T[], usual?: T): T {
    if (value !== undefined && known.includes(value)) return value;
    const fallback = usual && known.includes(usual) ? usual : known[0];
    if (value !== undefined)
      problems.push(`This site has no ${what} ${quoted(value)}, so it shows ${quoted(fallback)}.`);
    return fallback;
  }

  const ids = models.map(({ id }) => id);
  const model = choose("model", wanted.model, ids, DEFAULT_MODEL);
  const entry = models[ids.indexOf(model)];
  const revision = shortRevision(entry.revision);
  if (wanted.revision && model === (wanted.model ?? model) && !entry.revision.startsWith(wanted.revision)) {
    problems.push(
      `This link was made with revision ${quoted(wanted.revision)} of ${model}; this site has ${quoted(revision)}. The numbers may differ.`,
    );
  }
  // 8 bits is what an absent key means, so a model that has only fp32 is no surprise.
  const precision = choose(
    `${model} pack of precision`,
    wanted.precision === "int8" ? undefined : wanted.precision,
    entry.precisions,
    "int8",
  );
  const source = choose("source language", wanted.source, entry.sources);
  const target = choose("target language", wanted.target, entry.targets);
  const available = forDirection(entry.probes, { source, target });
  const probes = choose("probes named", wanted.probes, [DEFAULT_NAME, ...available.map(({ name }) => name)]);

  return {
    entry,
    pack: { model, precision },
    translates: entry.decoders.includes(precision),
    setup: { source, target, probes: available.find(({ name }) => name === probes)?.path },
    choice: {
      model,
      revision,
      precision,
      source: entry.sources.length > 1 ? source : undefined,
      target,
      probes: probes === DEFAULT_NAME ? undefined : probes,
    },
    problems,
  };
}

/** Also drops the heads that the model lacks. */
export function resolveView(wanted: SentenceView, catalog: Catalog): Resolved & { view: SentenceView } {
  const resolved = resolveModel(wanted, catalog);
  const { entry, choice, problems } = resolved;
  const { mask, head } = wanted;
  const unknownHeads = describeUnknownHeads(entry, head ? [...mask, head] : mask);
  return {
    ...resolved,
    problems: unknownHeads ? [...problems, unknownHeads] : problems,
    view: {
      ...wanted,
      ...choice,
      // The same array if nothing is dropped, so that typing does not redraw what depends on it.
      mask: unknownHeads ? mask.filter((masked) => hasHead(entry, masked)) : mask,
      head: head && hasHead(entry, head) ? head : undefined,
    },
  };
}
