import { greatest, groups } from "d3";
import { DEFAULT_NAME } from "../../../model/pack/catalog.ts";
import { BASE_VARIANT } from "../../../model/pack/variant.ts";
import type { VariantChoice } from "../../links/sentence-link.ts";

// Which of the site's studies are ticked for someone who has not chosen.

/** The name of the study that has every error type, and of its corpus. */
export const EVERYDAY_STUDY = "everyday";

interface Listed {
  id: string;
  /** By variant. */
  paths: ReadonlyMap<string, string>;
}

/** The id of another study of the same model and languages. */
const sibling = (id: string, name: string): string => id.replace(/[^.]+$/, name);

/**
 * The site's first study, and beside it the one of MORPHEUS, which is too slow to be part of it. A first visit takes
 * the everyday study in place of the first. A link does not, as it may be older than that study.
 */
export function usualStudies(listed: readonly Listed[], isFirstVisit: boolean): string[] {
  if (listed.length === 0) return [];
  const { id: first } = listed[0];
  const named = (name: string): string | undefined => listed.find(({ id }) => id === sibling(first, name))?.id;
  const lead = (isFirstVisit && named(EVERYDAY_STUDY)) || first;
  return [...new Set([lead, named("morpheus") ?? lead])];
}

/** An everyday study that was not run for the variants gives way to a default study that was. */
export function studiesForVariants(
  ticked: readonly string[],
  listed: readonly Listed[],
  { variant = BASE_VARIANT, compare = variant }: VariantChoice,
): string[] {
  const hasBoth = (wanted: string): boolean =>
    listed.some(({ id, paths }) => id === wanted && paths.has(variant) && paths.has(compare));
  const givesWay = (id: string): boolean =>
    id === sibling(id, EVERYDAY_STUDY) && !hasBoth(id) && hasBoth(sibling(id, DEFAULT_NAME));
  return [...new Set(ticked.map((id) => (givesWay(id) ? sibling(id, DEFAULT_NAME) : id)))];
}

/**
 * Of each other model, the study that is likeliest to have the subject's sentences, and any that is `chosen` already.
 * The subject's `id` is that of a study of the site, or of the user's own.
 */
export function offeredForComparison<Site extends Listed & { model: string; name: string; source: string }>(
  listed: readonly Site[],
  subject: { id?: string; model: { id: string; source: string }; corpus: { name: string } },
  chosen: readonly string[] = [],
): Site[] {
  const others = listed.filter(({ id, paths }) => id !== subject.id && paths.has(BASE_VARIANT));
  const ownName = listed.find(({ id }) => id === subject.id)?.name;
  const wanted = [EVERYDAY_STUDY, DEFAULT_NAME, subject.corpus.name, ownName];
  const alike = others.filter(({ model, source }) => model !== subject.model.id && source === subject.model.source);
  const best = groups(alike, ({ model }) => model).map(([, own]) =>
    greatest(own, ({ name }) => wanted.lastIndexOf(name)),
  );
  return others.filter((study) => best.includes(study) || chosen.includes(study.id));
}
